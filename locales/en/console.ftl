## Keys: global

global_key_up = Move up
global_key_down = Move down
global_key_page_up = Move up a page
global_key_page_down = Move down a page
global_key_first = Go to the first row
global_key_last = Go to the last row
global_key_back = Go back, or drop the filter
global_key_find = Find a series
global_key_next_day = Bring the simulated next day
    .short = next day
global_key_export = Export this table to a file
global_key_copy = Copy this table (OSC 52)
global_key_tab_1 = Go to Today
global_key_tab_2 = Go to Prices
global_key_tab_3 = Go to Trend
global_key_tab_4 = Go to Outlook
global_key_tab_5 = Go to Sentiment
global_key_tab_6 = Go to Groups
global_key_tab_7 = Go to Consumers
global_key_tab_8 = Go to Data
global_key_next_tab = Go to the next tab
global_key_previous_tab = Go to the tab before
global_key_palette = Choose any action by name
global_key_help = Show the keys
    .short = help
global_key_redraw = Redraw the screen
global_key_suspend = Suspend
global_key_quit = Quit

## Keys: prices

prices_key_chart = Open the chart
    .short = chart
prices_key_earlier = Move the cursor back
prices_key_later = Move the cursor on
    .short = cursor
prices_key_zoom_in = Zoom in
    .short = in
prices_key_zoom_out = Zoom out
    .short = out
prices_key_pan_back = Pan to earlier dates
    .short = pan
prices_key_pan_on = Pan to later dates
prices_key_every = Show by day, week or month
    .short = period
prices_key_range = Show or hide the low-high range
    .short = range
prices_key_compare = Keep this series on the chart
    .short = compare
prices_key_compare_none = Stop comparing
    .short = clear
prices_key_years = Lay this year over earlier years
    .short = years
prices_key_quotes = Show the quotes as a table
    .short = table
prices_key_markets = Compare this product across markets
    .short = markets
prices_key_type = Type in this market's prices
prices_key_note = Add a note at the cursor

