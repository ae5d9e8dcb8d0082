## Keys: outlook

outlook_key_table = Open the chart and the table with both bands
    .short = table
outlook_key_sooner = Speak of the period before
outlook_key_later = Speak of the period after
    .short = later
outlook_key_previous_page = The page before
outlook_key_next_page = The next page
    .short = next page
outlook_key_scoreboard = Compare every model's past errors
    .short = scoreboard
outlook_key_issued = Score the forecasts as they were issued
outlook_key_diagnostics = Show the decomposition, the tests and the fitted models
    .short = diagnostics
outlook_key_period = Forecast by month or by week
    .short = period
outlook_key_model = Choose another model
    .short = model
outlook_key_further = Look one period further ahead
    .short = further
outlook_key_nearer = Look one period less far

## Settings

outlook_setting_every = The period of the shared and issued outlooks: month or week
outlook_setting_model = The model of the shared and issued outlooks
