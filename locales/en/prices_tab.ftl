## The Prices tab

prices_column_series = Series
prices_column_date = Date
prices_column_price = Price
prices_column_low = Low
prices_column_high = High
prices_column_volume = Volume
prices_column_change = Change
prices_kept = kept
prices_means = { $every ->
    [day] daily means
    [week] weekly means
   *[month] monthly means
}
prices_when = { $every ->
    [month] in {$date}
   *[day] on {$date}
}
prices_period = { $every ->
    [day] {$weekday} {$date}
    [week] Week of {$date}
   *[month] {$month}
}
prices_on_averages = Averages:
prices_on_week = Week
prices_on_month = Month
prices_on_year = Year
prices_extremes = Low {$low} {$low_month}, high {$high} {$high_month}
prices_range = range {$low} to {$high}
prices_volume = volume {$volume}
prices_note = * {$date}, {$user}: {$text}
prices_suspect = ! left out: {$reason}
prices_excluded = x excluded by hand
prices_latest_suspect = {$price} on {$date} is left out: {$reason}. f fixes or confirms it.
prices_divided = Prices before {$date} are drawn divided by {$factor}: the currency or unit changed.
prices_multiplied = Prices before {$date} are drawn multiplied by {$factor}: the currency or unit changed.
prices_units_differ = Units differ: each as a change from its start.
prices_no_earlier_year = No earlier year has a price for this time of year.
prices_against_usual = {$now} now, {$change} on the {$usual} that this time of year averaged in {$years} { $years ->
    [one] earlier year
   *[other] earlier years
}.
prices_years_band = The band spans the lowest and highest of {$first} to {$last}.
prices_ask_note = Note for {$date}:
prices_fix_needs_quotes = These are means. Press p until the quotes themselves show.
prices_too_many_compared = {$most} series are as many as a chart can tell apart.
prices_kept_on_chart = Kept on the chart. Move to another series to compare.

## Keys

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
prices_key_markets = Compare this product across regions and markets
    .short = markets
prices_key_type = Type in this market's prices, on the Today tab
prices_key_fix = Fix, exclude or confirm this quote
    .short = fix
prices_key_note = Add a note at the cursor
