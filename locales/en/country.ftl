## Finding series, and giving them in other terms

series_no_match = no series matches "{$filter}"; the nearest are {$nearest}
combined_all = all markets
combined_region = {$region} region
combined_none = no product is quoted in several markets at one level and currency, so there are no combined series
combined_no_regions = no market has a region yet; import a file that has a region column again, or use `cropdesk place MARKET --region NAME`
terms_no_cpi = { $named ->
    [yes] there is no CPI for prices in {$currency}; add one with `cropdesk import indicators FILE --kind cpi --currency {$currency}`
   *[no] there is no CPI; add one with `cropdesk import indicators FILE --kind cpi`
}
terms_no_rate = { $named ->
    [yes] there is no exchange rate for {$currency}; add one with `cropdesk import indicators FILE --kind rate --currency {$currency}`
   *[no] there is no exchange rate; add one with `cropdesk import indicators FILE --kind rate`
}
terms_out_of_reach = the CPI or exchange rate covers none of the prices' dates
family_several = "{$filter}" matches several products, such as {$names}; name one
family_unknown = there is no family "{$name}"; `cropdesk family` lists them
place_unknown = there is no market "{$market}"; `cropdesk place` lists them
place_several = that matches several markets, such as {$markets}; name one
place_column_latitude = latitude
place_column_longitude = longitude
terms_real = real terms
terms_in_currency = in {$currency}
terms_base = At the prices of {$month}, by "{$cpi}". Any later month takes its average rate over the year before.
terms_left_out = Some series are left out: {$reason}.
terms_currency_assumed = The prices name no currency, and are taken to be in {$currency}.
terms_rate_carried = The exchange rate ends in {$month}; later prices take its last figure.
terms_ends_early = The newest prices are left out: the CPI or exchange rate ends more than three months before them.

## Products, regions and markets

country_all_markets = All markets
country_none_by_then = "{$filter}" has no prices by that date
country_bad_unit = "{$unit}" is not a weight or volume that converts; use kg, quintal, tonne, lb, 斤 or L
country_span = { $months ->
    [1] a month ago
    [12] a year ago
   *[other] {$months} months ago
}
country_combined_price = { $markets ->
    [one] {$place}: {$price} ({$when}), from 1 market.
   *[other] {$place}: {$price} ({$when}), from {$markets} markets.
}
country_market_price = {$place}: {$price} ({$when}).
country_month_mean = {$month} averages {$price}.
country_month_and_year = That is {$month} on the month and {$year} on the year.
country_month_only = That is {$month} on the month.
country_year_only = That is {$year} on the year.
country_premium = { $unusual ->
    [yes] This month it is {$now} against all markets, far from its usual {$usual}.
   *[no] This month it is {$now} against all markets, near its usual {$usual}.
}
country_absent = Markets that did not report count at their usual distance from those that did.
country_one_market = Only one market quotes it now.
country_extremes = Dearest is {$dear} at {$high}; cheapest is {$cheap} at {$low}.
country_unusual = { $count ->
    [0] No market is far from its usual place against the rest.
   *[other] { $more ->
        [yes] {$count} markets are far from their usual place against the rest, led by {$markets}.
       *[no] Far from their usual place against the rest: {$markets}.
    }
}
country_taken_in = {$family} takes in {$products}.
country_kept_apart = Never averaged together: different {$parts}.
country_currencies = currencies
country_units = units
country_levels = levels
country_periods = periods
country_nothing_to_compare = No product has a price from {$span} to compare with.
country_one_move = {$product} is {$change} against {$span}.
country_dearer = {$dearer} of {$products} prices are higher than {$span}.
country_range_of_moves = They run from {$rise} ({$highest}) to {$fall} ({$lowest}).
country_dear = dear
country_cheap = cheap
country_column_family = family
country_column_markets = markets
country_column_products = products
country_column_place = place
country_column_month = month
country_column_year = year
country_column_spread = vs all
country_column_usual = usual
country_column_note = unusual
country_column_quoted = quoted
country_column_all = All

## Coverage

coverage_summary = { $every ->
    [week] In the week of {$when}, {$reporting} of {$expected} markets reported. Usual prices missing: {$missing}.
   *[other] For {$when}, {$reporting} of {$expected} markets reported. Usual prices missing: {$missing}.
}
coverage_silent = {$market} has sent nothing since {$last}.
coverage_complete = {$market} sent all its usual prices.
coverage_missing = {$market} left out {$products}.
coverage_none = none
coverage_column_quoted = quoted
coverage_column_expected = expected
coverage_column_missing = missing

## Baskets

basket_unknown = there is no basket "{$name}"; make it with `cropdesk basket {$name} PRODUCT=QUANTITY...`
basket_none = There are no baskets yet. Make one with `cropdesk basket NAME PRODUCT=QUANTITY...`.
basket_bad_item = write a product and a quantity above zero, such as maize=12.5
basket_unknown_product = "{$product}" is not the name of one family or product; `cropdesk family` lists them
basket_nothing_in_common = the items are not all quoted in one currency at one level, or not at the level that was asked for
basket_removed = Removed the basket "{$name}".
basket_item = {$quantity} {$unit} {$product}
basket_contents = { $levelled ->
    [yes] "{$name}" holds {$items}, at {$level} prices.
   *[no] "{$name}" holds {$items}.
}
basket_cost = { $placed ->
    [yes] {$place}: {$total} at the average prices of {$month}.
   *[no] It costs {$total} at the average prices of {$month}.
}
basket_no_month = No month has a price for every item.
basket_rule = A "filled" item took its region's price, or else that of all markets. A place must quote half of the items itself.
basket_column_cost = cost
basket_column_filled = filled

## Margins and ratios

margin_none = {$product} is nowhere quoted at two trade levels in the same month, unit and currency
margin_now = {$place}, {$month}: {$high} at {$upper} against {$low} at {$lower}, a margin of {$margin}.
margin_usual = Over the three years before, it averaged {$usual}.
margin_column_from = from
margin_column_to = to
margin_column_margin = margin
ratio_none = the two series have no period in common; try --every month
ratio_currencies = the two series are in different currencies; bring them to one with --in USD
ratio_now = {$first} cost {$times} times as much as {$second} ({$when}).
ratio_column_first = first
ratio_column_second = second
ratio_column_ratio = ratio

## In the console

country_title = The country
country_against = against {$span}
country_empty = No product is quoted in several markets yet. Import another market's prices, or put products that are the same in one family:
coverage_title = Who has reported
coverage_legend = Each figure is the share of its usual prices that a market sent.
country_key_open = Open into regions, then markets, then the chart
    .short = open
country_key_products = Show the country: every product by region
    .short = country
country_key_terms = Show prices as quoted, in real terms, or in dollars
    .short = real
country_key_span = Compare with a month, three months or a year ago
    .short = period
country_key_left = Show the regions to the left
country_key_right = Show the regions to the right
    .short = regions
country_key_level = Show the next trade level, unit or currency
    .short = level
country_key_unit = Show another unit of weight
    .short = unit
country_key_coverage = Show which markets have reported
    .short = coverage

## The `prices` command

every_day = day
every_week = week
every_month = month
prices_column_mark = mark
prices_mark_suspect = suspect
prices_mark_excluded = excluded
prices_too_wide = a column for each of {$count} series is more than a spreadsheet holds ({$most}); name fewer with a FILTER
