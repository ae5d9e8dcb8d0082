## Keys: today

today_key_seen = Mark this item seen, and go to the next
    .short = seen
today_key_evidence = Open the item's parts, or the evidence
    .short = open
today_key_chart = Open the series on its own tab
    .short = full chart
today_key_fix = Fix, exclude or confirm this price
    .short = fix
today_key_closed = Mark the missing days as closed
    .short = closed
today_key_note = Add a note, which shows on the chart
    .short = note
today_key_watch = Add to your watchlist, or remove from it
    .short = watch
today_key_type_prices = Type in this market's prices
    .short = type prices
today_key_older = Show or hide older alerts that still hold
    .short = older
today_key_markets = Compare this product across markets, on Prices
    .short = markets
today_key_limits = Set a floor and a ceiling
today_key_all_seen = Mark every listed item seen
today_key_unsee = Take back the last mark
today_key_bulletin = Save a bulletin
    .short = bulletin
today_key_save = Save this price, or skip the line
    .short = save
today_key_day_before = Type for the date before
    .short = earlier
today_key_day_after = Type for the date after
    .short = later
today_key_withdraw = Remove this line's price
    .short = remove

## The dashboard

review_day = {$weekday} {$day}
review_pulse = { $way ->
    [up] Prices are up {$size}
    [down] Prices are down {$size}
   *[level] Prices are level
} on the { $step ->
    [month] month
   *[week] week
}.
review_pulse_since = Since your last review, on {$since}, prices are { $way ->
    [up] up {$size}
    [down] down {$size}
   *[level] level
}.
review_pulse_counts = {$rose} rose, {$fell} fell and {$steady} held.
review_new_items = { $count ->
    [0] Nothing new
    [one] {$count} new item
   *[other] {$count} new items
}
today_narrowed = {$title} for {$narrowing}
today_updating = updating
today_models_updating = models updating
today_older_hidden = a: show {$count} older
today_older_shown = then {$count} older
today_up_to_date = You are up to date. An item that you have seen returns only if it gets worse.
today_moves = Largest moves
today_moves_span = { $step ->
    [month] on the month
   *[week] on the week
}
today_moves_since = since {$since}
today_watchlist = Watchlist
today_matches = Matches
today_main_prices = Main prices
today_call_dated = {$lean}, {$price} by {$date}
today_call_doubted = {$lean}? poor record
today_call = {$lean}, {$price} in {$span}
today_averages_hint = Week and Month compare averages
today_watch_hint = w: watch one
today_no_match = No match. Esc shows all.
today_index = Price level
today_index_key = now = 100
today_parts = { $count ->
    [one] {$count} part
   *[other] {$count} parts
}
today_parts_hint = Enter lists all {$count}.
today_item = {$title}: {$headline}
today_marked = { $count ->
    [one] Marked {$count} item seen. u takes that back.
   *[other] Marked {$count} items seen. u takes that back.
}
today_last_price = {$price} ({$date}).
today_doubted = {$price} was quoted on {$date}; it is left out as suspect.
today_one_of_its_series = One of its series: {$name}
today_note = * {$date}, {$user}:
today_means = { $every ->
    [month] monthly means
   *[week] weekly means
}
today_ask_note = Note for {$date}:
today_noted = Noted; it shows on the chart.
today_ask_floor = Floor for {$name} (empty for none):
today_ask_ceiling = Ceiling for {$name} (empty for none):
today_nothing_changed = Nothing changed: {$mistake}.
today_ask_period = A bulletin of which period?
today_period = { $every ->
    [day] The day
    [week] The week
   *[month] The month
}
today_ask_comment = Your own paragraph (empty keeps the period's last):
today_ask_file = Save as (.html .txt .md .sms .xlsx):
today_unknown_ending = End the name in .html, .txt, .md, .sms or .xlsx.
today_file_exists = {$path} already exists; choose another name
today_wrote = Wrote {$path}

## Columns

review_column_series = Series
review_column_what = What
review_column_date = Date
review_column_detail = Grounds
review_column_alert = alert
review_column_level = level
review_column_parts = parts
review_column_price = Price
review_column_unit = Unit
review_column_day = Change
review_column_week = Week
review_column_month = Month
review_column_year = Year
review_column_five_years = 5 years
review_column_call = Call
review_column_alps = ALPS
review_column_ifpa = IFPA
review_column_note = note
review_column_batch = batch
review_column_floor = floor
review_column_ceiling = ceiling

## Commands

review_heading = {$day}.
review_older_shown = {$items}, then {$count} older.
review_older_hidden = {$items}; --all adds {$count} older.
review_no_older = {$items}.
review_averages_key = Week, Month and Year compare averages, not the last price.
review_scores_key = ALPS: the price against its trend and season. IFPA: growth against past years.
review_no_prices = There are no prices to review. Add some with `cropdesk import prices FILE`.
review_none_by_then = there are no prices on or before {$day}
review_nothing_to_report = there are no prices to report; add some with `cropdesk import prices FILE`
review_model_failed = {$job} gives no items: {$error}
review_models_left_out = The models' alerts are left out: {$error}
review_marked = { $count ->
    [one] Marked {$count} item seen.
   *[other] Marked {$count} items seen.
}
review_watchlist_empty = Your watchlist is empty. Add to it with `cropdesk watchlist add NAME`.
review_watchlist_added = Added {$names}.
review_watchlist_has_none = your watchlist has no such series
review_watchlist_holds = Your watchlist holds {$count} series.
review_not_a_bulletin = {$path} exists and is not a bulletin of this store; name another file, or add --replace
review_workbook_needs_file = a workbook needs --output FILE
review_no_such_market = there is no market "{$name}"
review_too_many_days = mark at most {$most} days at a time
review_days_reversed = --to is before the first day
review_comment_too_long = a comment holds at most {$most} characters
review_outlook_left_out = The outlook is left out: {$error}
review_closed_markets = Marked {$count} markets closed on the days that they missed.
review_every_market = every market
review_closed = { $closed ->
    [yes] Marked {$market} closed on
   *[no] Took back the mark of {$market} on
} { $count ->
    [one] {$first}.
   *[other] {$count} days from {$first}.
}

## Items

review_the_market = The market
review_series_count = {$count} series
review_markets_count = {$count} markets
review_earlier = Earlier
review_earlier_moves = { $count ->
    [one] {$count} large move, over a week ago
   *[other] {$count} large moves, over a week ago
}
review_spike = { $up ->
    [yes] spiked to {$peak}, then back to {$price}
   *[no] dipped to {$peak}, then back to {$price}
}
review_spikes = spiked or dipped, then came back
review_and_related = {$headline} (+{$count})
review_in_markets = { $count ->
    [one] {$what} in {$count} market
   *[other] {$what} in {$count} markets
}
review_in_products = { $count ->
    [one] {$what} in {$count} product
   *[other] {$what} in {$count} products
}
review_and_in = {$first}, {$what} in {$count}
review_products = They are {$names}.
review_part = {$title} – {$headline}.

review_kind_conflict = offices differ
review_kind_republished = republished since they were fixed
review_kind_limit = past a limit
review_kind_suspect = suspect prices, left out
review_kind_source = sources in trouble
review_kind_late = late with their prices
review_kind_rise = large rise
review_kind_fall = large fall
review_kind_unquoted = no quote
review_kind_low_arrivals = low arrivals
review_kind_high_arrivals = high arrivals
review_kind_surge = risk of a surge
review_kind_alps = dear for the season
review_kind_ifpa = abnormal growth
review_kind_unusual = out of line
review_kind_band = outside the outlook
review_kind_correction = corrected
review_kind_sentiment = posts have turned
review_kind_behaviour = turned steadier or more restless

## Alerts: a headline that follows the name, and its grounds

review_or = {$first} or {$next}
review_no_price = no price
review_market_days = { $count ->
    [one] {$count} market day
   *[other] {$count} market days
}
review_version = {$price} by {$user} ({$source}, {$day})
review_conflict = offices differ: {$prices}
review_conflict_detail = For {$date}: {$versions}. The first stands until one is chosen.
review_republished = now published as {$published}, but fixed at {$fixed}
review_republished_detail = The price of {$date} was fixed at {$fixed}. Its publisher has since given {$published}.
review_corrected = corrected: {$before} to {$after}
review_corrected_many = {$count} prices corrected
review_corrected_detail = { $count ->
    [one] The price of {$date} went from {$before} to {$after}.
   *[other] Batch {$batch}. The largest change is that of {$date}, from {$before} to {$after}.
}
review_limit = { $open ->
    [yes] {$price}
   *[no] was {$price}
}, { $floor ->
    [yes] below its floor of {$limit}
   *[no] above its ceiling of {$limit}
}
review_limit_detail = { $floor ->
    [yes] {$size} below the floor on {$on}; first crossed on {$began}.
   *[no] {$size} above the ceiling on {$on}; first crossed on {$began}.
}
review_limit_back = Now back at {$price}.
review_suspect = suspect {$price}: {$reason}
review_suspect_detail = Quoted at {$price} for {$date}, after {$before}. It is left out of every figure until it is fixed or confirmed.
review_source_failing = its last {$times} pulls have failed
review_source_failing_detail = The last: {$failure}. The Data tab lists the sources.
review_source_stale = nothing new since {$newest}
review_source_stale_detail = The source answers, but its publisher may have stopped or moved. The Data tab lists the sources.
review_late = late: {$missed} missing
review_late_partly = late: sent {$sent} of its {$usual} prices
review_late_detail = { $partly ->
    [yes] Its last full report: {$last}.
   *[no] Its last prices: {$last}.
} { $usual ->
    [0] It seldom misses one.
   *[other] It seldom misses more than {$usual}.
}
review_move = { $up ->
    [yes] up {$size} in {$span}, to {$price}
   *[no] down {$size} in {$span}, to {$price}
}
review_week_mean = {$price} on average
review_move_of_quote = From {$from} to {$to}, {$date}.
review_move_of_week = The 7 days to {$date} averaged {$mean}, against {$before} in the 7 before.
review_move_habit = It seldom goes { $up ->
    [yes] up
   *[no] down
} more than {$bar} { $of_week ->
    [yes] in a week
   *[no] at once
}.
review_move_no_habit = With little history to judge by, {$bar} counts as large.
review_unquoted = no quote for {$missed}
review_unquoted_detail = Its market has traded without it since {$last}, when it cost {$price}. It is seldom missing for so long, and may be in short supply.
review_arrivals_low = arrivals are {$share} of normal
review_arrivals_high = arrivals are {$times} times normal
review_arrivals_detail = { $every ->
    [day] Arrivals averaged {$now} a market day in the last week, against {$usual} in the 8 weeks before.
    [week] Arrivals were {$now} in the last week, against {$usual} a week in the 8 before.
   *[month] Arrivals were {$now} in the last month, against {$usual} a month in the 8 before.
}
review_surge = may surge: {$odds} odds in {$span}
review_surge_detail = The trend model gives {$odds} odds that it is {$size} or more dearer in {$span}.
review_surge_no_record = No earlier warning can be scored yet.
review_alps = dear for the season (ALPS {$phase})
review_ifpa = rising abnormally fast (IFPA)
review_month_mean = { $so_far ->
    [yes] {$month} averages {$price} so far.
   *[no] {$month} averaged {$price}.
}
review_alps_detail = Its trend and season give {$usual}, so WFP's ALPS method scores it {$value} (Alert from 1, Crisis from 2).
review_ifpa_detail = The growth of earlier years gives {$usual}, so FAO's IFPA method scores it {$value} (abnormal from 1).
review_after_inflation = After inflation: {$phase}.
review_unusual = { $dear ->
    [yes] {$size} dearer than other markets imply
   *[no] {$size} cheaper than other markets imply
}
review_unusual_detail = In {$month} it is {$size} { $dear ->
    [yes] above
   *[no] below
} the place that it has held against the price of all markets in the last three years.
review_band = { $above ->
    [yes] above its outlook: {$actual} against {$forecast}
   *[no] below its outlook: {$actual} against {$forecast}
}
review_band_detail = { $every ->
    [month] {$period}
   *[week] The week from {$period}
} averages {$actual}, where the outlook gave 95% odds of {$low} to {$high}.
review_sentiment = { $bullish ->
    [yes] posts turned bullish
   *[no] posts turned bearish
}
review_sentiment_detail = This { $every ->
    [month] month
   *[week] week
}, {$bullish} posts expect a rise and {$bearish} a fall. Before, they leaned the other way.
review_behaviour = { $steadier ->
    [yes] turned steadier
   *[no] turned more restless
}
review_behaviour_detail = { $any ->
    [yes] By {$date} it had moved in {$moved} of {$quotes}; {$usually} was usual.
   *[no] By {$date} it had moved over {$size} in {$moved} of {$quotes}; {$usually} was usual.
}

## ALPS and IFPA

review_alps_line = Against its trend and season (ALPS): {$phase}
review_ifpa_line = Growth against earlier years (IFPA): {$phase}
review_phase_and_real = {$nominal}; after inflation, {$real}
review_premium_line = Against its usual place among the markets: { $unusual ->
    [yes] {$change}, which is unusual
   *[no] {$change}
}
review_score_short = needs {$years} years, has { $months ->
    [one] {$months} month
   *[other] {$months} months
}
review_score_patchy = needs prices in 70% of months, has {$percent}%
review_score_first_of_its_month = no earlier year has a price for this month
review_score_flat = the price has never left its usual course
review_score_no_base = has no price {$months_back} months back
review_score_few_years = needs this month in 3 earlier years, has {$years}
