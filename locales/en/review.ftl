## Keys: today

today_key_seen = Mark this item seen, and go to the next
    .short = seen
today_key_evidence = Open the evidence
    .short = evidence
today_key_chart = Open the series' own chart
    .short = chart
today_key_fix = Fix this price
    .short = fix
today_key_note = Add a note, which shows on the chart
    .short = note
today_key_unit = Convert to another unit of weight
    .short = unit
today_key_watch = Add to your watchlist, or remove from it
    .short = watch
today_key_type_prices = Type in this market's prices
    .short = type prices
today_key_older = Show or hide older alerts that still hold
    .short = older
today_key_markets = Compare this product across markets
    .short = markets
today_key_limits = Set a floor and a ceiling
today_key_all_seen = Mark every listed item seen
today_key_unsee = Take back the last mark
today_key_bulletin = Save a bulletin
today_key_save = Save this price, or skip the line
    .short = save
today_key_day_before = Type for the date before
    .short = earlier
today_key_day_after = Type for the date after
    .short = later
today_key_withdraw = Remove this line's price
    .short = remove

