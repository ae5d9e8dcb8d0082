## Figures and names

bulletin_decimal_mark = .
bulletin_thousands_mark = ,
bulletin_percent_sign = %
bulletin_per = {$currency} per {$pack}
bulletin_priced = {$price} {$unit}
bulletin_with_remark = {$text} ({$remark})
bulletin_retail = retail
bulletin_wholesale = wholesale
bulletin_at_level = {$level} {$product}
bulletin_in_place = {$product} in {$place}
bulletin_and_more = {$names} and {$count} more
bulletin_parted = {$first}; {$next}
bulletin_week_mean = the week's average
bulletin_estimated = { $single ->
    [yes] estimated; quoted {$low}
   *[no] estimated; quoted {$low} to {$high}
}
bulletin_unconfirmed = unconfirmed
bulletin_later_unconfirmed = a later quote is unconfirmed
bulletin_simulated_remark = simulated
phase_normal = Normal
phase_stress = Stress
phase_alert = Alert
phase_crisis = Crisis
phase_moderately_high = Moderately high
phase_abnormally_high = Abnormally high

## Periods and changes

bulletin_title = Market bulletin
bulletin_title_and_period = {$title}, {$period}
bulletin_week = {$first} to {$last}
bulletin_week_of = week of {$first}
bulletin_month_so_far = {$month} (to {$last})
bulletin_one_period = { $every ->
    [day] a day
    [week] a week
   *[month] a month
}
bulletin_in_span = in {$span}
bulletin_signed_change_in = {$change} in {$span}
bulletin_change_on = { $way ->
    [up] up {$size}
    [down] down {$size}
   *[level] steady
} on the { $span ->
    [day] day
    [week] week
    [month] month
   *[year] year
}
bulletin_change_in = { $way ->
    [up] up {$size} in {$span}
    [down] down {$size} in {$span}
   *[level] steady over {$span}
}
bulletin_against_average = { $way ->
    [up] {$size} above the five-year average
    [down] {$size} below the five-year average
   *[level] at the five-year average
}
bulletin_against_short_average = { $way ->
    [up] {$size} above the average of {$years} of the last five years
    [down] {$size} below the average of {$years} of the last five years
   *[level] at the average of {$years} of the last five years
}
bulletin_of_years = of {$years} years

## Sentences

bulletin_simulated = SIMULATED: these are not real prices.
bulletin_summary = On average, prices of the {$count} main products are {$changes}.
bulletin_month_mean = Its monthly average is {$changes}.
bulletin_after_inflation = After inflation: {$changes}.
bulletin_price = {$name}: {$price}.
bulletin_price_and_changes = {$name}: {$price}, {$changes}.
bulletin_place_and_price = {$place} {$price}
bulletin_across_markets = { $count ->
    [one] {$price}, from one market
   *[other] {$price} across {$count} markets
}
bulletin_moved = { $up ->
    [yes] {$name} rose {$size} in {$span}, to {$price}
   *[no] {$name} fell {$size} in {$span}, to {$price}
}{ $across ->
    [0] .
   *[other] {" "}across {$across} markets.
}
bulletin_widespread = { $up ->
    [yes] {$count} markets saw a rise of 10% or more.
   *[no] {$count} markets saw a fall of 10% or more.
}
bulletin_limit = { $floor ->
    [yes] {$name} stood at {$price}, below the floor of {$limit}.
   *[no] {$name} stood at {$price}, above the ceiling of {$limit}.
}
bulletin_unquoted = {$name}: no price since {$last}, though the market is trading.
bulletin_phases_of_markets = { $crisis ->
    [0] In none of the {$scored} markets that can be scored is a food price at crisis level (ALPS)
   *[other] In { $all ->
        [yes] all
       *[no] {$crisis} of the
    } {$scored} markets that can be scored, at least one food price is at crisis level (ALPS)
}{ $alert ->
    [0] .
   *[other] ; in {$alert} the worst is at alert level.
}
bulletin_phases_of_prices = Of the { $scored ->
    [one] one food price
   *[other] {$scored} food prices
} that can be scored, { $crisis ->
    [0] none is
    [one] one is
   *[other] {$crisis} are
} at crisis level (ALPS) and { $alert ->
    [0] none
    [one] one
   *[other] {$alert}
} at alert level.
bulletin_phases_real = After inflation, { $crisis ->
    [0] none is
    [one] one is
   *[other] {$crisis} are
} at crisis level and { $alert ->
    [0] none
    [one] one
   *[other] {$alert}
} at alert level.
bulletin_phases_real_markets = After inflation, { $crisis ->
    [0] no market has
    [one] one market has
   *[other] {$crisis} markets have
} a price at crisis level{ $alert ->
    [0] .
   *[other] ; in {$alert} the worst is at alert level.
}
bulletin_unscored_markets = The other {$count} have too short a record.
bulletin_markets_in_crisis = { $real ->
    [yes] The markets with most prices at crisis level after inflation: {$names}.
   *[no] The markets with most prices at crisis level: {$names}.
}
bulletin_in_phase = { $real ->
    [yes] {$phase}, after inflation: {$names}.
   *[no] {$phase}: {$names}.
}
bulletin_no_alps = No market's record is full enough to score alert and crisis levels (ALPS), which takes three years with a price in 70% of the months.
bulletin_unusual_intro = These prices are furthest out of line with the other markets, which inflation does not explain:
bulletin_unusual = {$name}: {$price}, {$now} against all markets, where it is usually {$usual}.
bulletin_cpi = Inflation is measured by "{$cpi}", which runs to {$month}. Any later month takes its average rate over the year before.
bulletin_in_real_terms = All prices are in real terms: at the prices of {$month}, by "{$cpi}".
bulletin_thin = Only {$reporting} of {$markets} markets reported in this period.
bulletin_thin_regions = All of them are in {$regions}.
bulletin_no_skill = For {$names}, past forecasts have not been shown to beat the last price.
bulletin_outlook = {$name}: about {$price} in {$month}, and 8 times in 10 between {$low} and {$high}.
bulletin_covers = { $prices ->
    [one] Covers one price.
   *[other] Covers {$prices} prices.
}
bulletin_covers_market = { $prices ->
    [one] Covers one price from {$market}.
   *[other] Covers {$prices} prices from {$market}.
}
bulletin_covers_markets = Covers { $prices ->
    [one] one price
   *[other] {$prices} prices
} from {$markets} markets, of which {$reporting} reported { $every ->
    [day] that day.
    [week] that week.
   *[month] that month.
}
bulletin_current = { $older ->
    [0] Every price is
   *[other] { $current ->
        [one] One price is
       *[other] {$current} prices are
    }
} of that { $every ->
    [day] day
    [week] week
   *[month] month
}{ $older ->
    [0] .
    [one] ; one is older, and is dated.
   *[other] ; {$older} are older, and are dated.
}
bulletin_left_out = Series left out for want of a recent price: {$count}.
bulletin_doubts = Newer quotes held back until they are confirmed: {$count}.
bulletin_silent_regions = No recent prices from {$regions}.
bulletin_late = Late: {$markets}.

## Headings and keys

bulletin_heading_headlines = Headlines
bulletin_heading_comment = Analyst's comment
bulletin_heading_main = Main products
bulletin_heading_regions = By region
bulletin_heading_phases = Unusual prices
bulletin_heading_baskets = Baskets
bulletin_heading_outlook = Outlook
bulletin_heading_coverage = Coverage
bulletin_heading_annex = Annex: all prices
bulletin_changes_key = { $every ->
    [day] The week is the last 7 days against the 7 before. The other changes set this month's mean so far against last month's, that of a year ago, and that of the same month over five years.
    [week] Prices are means of the week. Beyond the week, changes set this month's mean so far against last month's, that of a year ago, and that of the same month over five years.
   *[month] Prices are means of the month. The five-year average is that of the same month in each of the five years before.
}
bulletin_combined_key = A price of several markets allows for those that did not report, and for varieties that were not quoted, so it can lie outside the prices that came in.
bulletin_brief_key = Changes beside a price are from the { $every ->
    [day] day
    [week] week
   *[month] month
} before, unless another span is given. An older price has its date.
bulletin_alps_key = ALPS, the World Food Programme's Alert for Price Spikes, measures how far a month's price is above its own trend and season: Alert from one standard deviation, Crisis from two. It needs three years of prices, and is no measure of food security.
bulletin_alps_nominal = These prices are not adjusted for inflation, which raises the scores when it speeds up.
bulletin_outlook_key = Each forecast is of the month's mean. The price should fall within the range beneath it 8 times in 10.
bulletin_outlook_caution = Forecasts rest on the past, and know nothing of harvests, weather or policy to come.
bulletin_band = {$low} to {$high}
bulletin_legend_range = {$first}–{$last} range
bulletin_legend_mean = average
bulletin_legend_outlook = outlook
bulletin_column_product = Product
bulletin_column_market = Market
bulletin_column_region = Region
bulletin_column_price = Price
bulletin_column_now = Now
bulletin_column_on = { $span ->
    [day] On the day
    [week] On the week
    [month] On the month
   *[year] On the year
}
bulletin_column_average = On 5-year average
bulletin_column_real = after inflation
bulletin_column_markets = Markets
bulletin_column_scored = Markets scored
bulletin_column_alps = ALPS

## Text messages

bulletin_sms = { $simulated ->
    [yes] SIMULATED {$name}
   *[no] {$name}
} {$date}: {$price}
bulletin_sms_range = range {$low}-{$high}
bulletin_sms_mean_change = { $span ->
    [month] month's average {$change}
   *[year] average on last year's {$change}
}
bulletin_sms_change = { $span ->
    [day] day
    [week] week
    [month] month
   *[year] year
} {$change}

## The workbook

bulletin_sheet_prices = Prices
bulletin_sheet_country = All markets
bulletin_sheet_regions = Regions
bulletin_sheet_outlook = Outlook
bulletin_sheet_seasons = Seasons
bulletin_sheet_headlines = Headlines
bulletin_sheet_about = About
bulletin_field_day = day_pct
bulletin_field_week = week_pct
bulletin_field_month = month_pct
bulletin_field_year = year_pct
bulletin_field_five_years = five_year_pct
bulletin_field_alps = alps_phase
bulletin_field_ifpa = ifpa_phase
bulletin_field_remark = remark
bulletin_field_previous = previous_date
bulletin_field_real_year = real_year_pct
bulletin_field_real_five_years = real_five_year_pct
bulletin_field_real_alps = real_alps_phase
bulletin_field_family = family
bulletin_field_pack = pack
bulletin_field_markets = markets
bulletin_field_what = what
bulletin_field_alert = alert
bulletin_field_low80 = low80
bulletin_field_high80 = high80
bulletin_field_last_year = last_year
bulletin_field_five_year_low = five_year_low
bulletin_field_five_year_mean = five_year_mean
bulletin_field_five_year_high = five_year_high
