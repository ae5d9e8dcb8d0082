## The frame

tab_today = Today
tab_prices = Prices
tab_trend = Trend
tab_outlook = Outlook
tab_sentiment = Sentiment
tab_groups = Groups
tab_consumers = Consumers
tab_data = Data
key_name = {$key}
detour_back = back to {$tab}
status_simulated = SIMULATED
status_read_only = read-only
status_read_only_stale = read-only, out of date
status_running = {$job}...
status_steps = {$job} {$done}/{$total}...
status_failed = {$job} failed
help_this_view = {$tab}: this view
help_everywhere = Everywhere
help_tabs = Go to a tab
help_more = down: more
help_back = back
help_quit = quit
console_working = Working...
console_working_steps = Working: {$done} of {$total}
console_no_prices = There are no prices yet. Press 8, then a to pull your country's prices from a publisher, or i to import a file. From the shell:
console_store_lost = No longer following the store: {$error}
console_slow_link = This link is slow. `cropdesk --lean` sends less.
console_needs_terminal = the console needs a terminal (over SSH, add -t); `cropdesk --help` lists the commands
chart_nothing_to_draw = Nothing to draw in this stretch.

## Lists

list_place = {$first}-{$last} of {$count}
list_inactive = D: {$inactive} inactive
list_no_match = No match. Esc shows all.
sort_by = Sorted by {$column}, { $falling ->
    [yes] descending
   *[no] ascending
}. < reverses; > takes the next column.
sort_usual = Back in the usual order.
sort_nothing = This view has no list to sort.
scope_everything = All series
scope_watchlist = Watchlist
scope_region = {$region} (region)
scope_set = Every tab now shows only: {$scope}. Esc shows all again.
scope_dropped = Showing all series.
inactive_shown = Also listing {$count} inactive series: ended, or out of season.
inactive_hidden = Leaving out {$count} inactive series. / still finds them.
watch_added = Watching {$name}. W shows only your watchlist.
watch_removed = No longer watching {$name}.
watch_empty = Your watchlist is empty. * adds the selected series to it.

## Prompts, exports and copies

prompt_choose = Type to narrow, Enter to choose
prompt_find = Find:
prompt_action = Action:
prompt_scope = Show only:
prompt_export = Export to (.csv .xlsx .json .txt):
export_no_table = This view has no table to export.
export_exists = {$path} already exists; choose another name
export_wrote = Wrote {$rows} { $rows ->
    [one] row
   *[other] rows
} to {$path}
copy_no_table = This view has no table to copy.
copy_too_large = This table is too large to copy; export it.
copy_asked = Offered {$rows} { $rows ->
    [one] row
   *[other] rows
} to your terminal's clipboard. If nothing pastes, export with E.
copy_in_tmux = Put {$rows} { $rows ->
    [one] row
   *[other] rows
} in tmux's paste buffer, and on the clipboard if tmux may set it.
copy_tmux_refused = tmux did not take the copy; export with E

## The user's files and flags

theme_unknown = there is no theme "{$name}"; choose {$known}
theme_unknown_style = "{$word}" is not a colour, or bold, dim, italic, underlined or reversed
keys_mistake = {$path}, line {$line}: {$mistake}
keys_unknown_tab = there is no tab "{$name}"
keys_unknown_action = {$tab} has no action "{$name}"; `cropdesk keys` lists them
keys_unknown_key = there is no key "{$name}"
column_tab = tab
column_action = action
column_keys = keys

## Keys that work everywhere

global_key_find = Find a series, by its name, market, region or pinyin
    .short = find
global_key_sort = Sort the list by its next column
    .short = sort
global_key_reverse = Reverse the list
global_key_watch = Watch the selected series, or stop
global_key_watchlist = Show only your watchlist, or all series
global_key_scope = Show only one market or region
global_key_inactive = List or leave out the inactive series
global_key_back = Go back, or drop the filter
global_key_next_day = Bring the simulated next day
    .short = next day
global_key_export = Export this table to a file
global_key_copy = Copy this table
global_key_palette = Choose any action by name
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
global_key_up = Move up
global_key_down = Move down
global_key_page_up = Move up a page
global_key_page_down = Move down a page
global_key_first = Go to the first row
global_key_last = Go to the last row
global_key_help = Show the keys
    .short = help
global_key_redraw = Redraw the screen
global_key_suspend = Suspend
global_key_quit = Quit
