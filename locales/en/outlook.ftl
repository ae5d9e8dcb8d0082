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

## The forecast. $when is a month's name, or a week's first day.

outlook_forecast = { $every ->
   *[month] About {$price} in {$when}, probably between {$low} and {$high}.
    [week] About {$price} in the week of {$when}, probably between {$low} and {$high}.
}
outlook_forecast_sure = { $every ->
   *[month] About {$price} in {$when}.
    [week] About {$price} in the week of {$when}.
}
outlook_above_latest = { $every ->
    [month] That is {$size} above the latest price, {$price} in {$date}.
   *[day] That is {$size} above the latest price, {$price} on {$date}.
}
outlook_below_latest = { $every ->
    [month] That is {$size} below the latest price, {$price} in {$date}.
   *[day] That is {$size} below the latest price, {$price} on {$date}.
}
outlook_level_with_latest = { $every ->
    [month] That is level with the latest price, {$price} in {$date}.
   *[day] That is level with the latest price, {$price} on {$date}.
}
outlook_latest = { $every ->
    [month] The latest price is {$price}, in {$date}.
   *[day] The latest price is {$price}, on {$date}.
}
outlook_left_open = { $dearer ->
    [yes] Trend expects a rise in {$span}, and this model does not, so the direction is open.
   *[no] Trend expects a fall in {$span}, and this model does not, so the direction is open.
}
outlook_driver_season = The main reason is the season.
outlook_driver_festivals = The main reason is when the festivals fall this year.
outlook_driver_usual_level = It is expected to return toward its usual level.
outlook_driver_latest_quotes = It follows from the last few quotes.
outlook_driver_other_markets = The main reason is its price in other markets.
outlook_driver_inflation = The main reason is the drift of prices in general.
outlook_band = {$low} to {$high}
outlook_up_to = to {$origin}
outlook_title = {$series} ({$remark})

## Notes

outlook_note_ended = Last quoted {$date}; this is the outlook as of then.
outlook_note_quiet = No quote since {$date}.
outlook_note_doubted = The quote of {$date} looks like a slip and is left out.
outlook_note_rebased = The currency or unit changed ({$date}); older prices are rescaled.
outlook_note_fixed = The price has not moved for {$span}.
outlook_note_young = Only {$span} of prices, so little is known of its season.
outlook_note_no_skill = The model has done worse than "no change" here, so the forecast is held near the latest price.
outlook_note_unprecedented = The price is far outside its earlier range, so its past is little guide.
outlook_about_series = {$series}: {$text}
outlook_many_noted_ended = {$count} series, such as {$names}, have ended, and are forecast as of their end.
outlook_many_noted_quiet = {$count} series, such as {$names}, have not been quoted lately.
outlook_many_noted_doubted = {$count} series, such as {$names}, have a newest quote that looks like a slip and is left out.
outlook_many_noted_rebased = {$count} series, such as {$names}, have changed currency or unit; older prices are rescaled.
outlook_many_noted_fixed = {$count} series, such as {$names}, have a price that does not move.
outlook_many_noted_young = {$count} series, such as {$names}, have under two years of prices.
outlook_many_noted_no_skill = {$count} series, such as {$names}, are held near their latest price, since the model has done worse than that.
outlook_many_noted_unprecedented = {$count} series, such as {$names}, are far outside their earlier range.

## Why there is no forecast

outlook_too_short = An outlook needs {$needs} of prices; this has {$has}.
outlook_too_short_for = { $every ->
   *[month] It has too few months in a row for {$model}; the default model needs fewer.
    [week] It has too few weeks in a row for {$model}; the default model needs fewer.
}
outlook_just_resumed = { $every ->
   *[month] It is back after more than a year, and needs one whole month.
    [week] It is back after more than a year, and needs one whole week.
}
outlook_quoted_monthly = It is quoted by the month, so it has no weekly outlook.
outlook_no_quotes = It had no quotes by then.
outlook_ended = It has had no quote for over a year.
outlook_old_currency = It has had no quote since its market changed currency.
outlook_out_of_season = It is out of season.
outlook_back_in_season = { $every ->
   *[month] It is out of season, and usually back in {$when}.
    [week] It is out of season, and usually back in the week of {$when}.
}
outlook_nothing_to_score = It has no forecast with an outcome between those dates.
outlook_many_too_short = {$count} series, such as {$names}, have under the {$needs} of prices that an outlook needs.
outlook_many_ended = {$count} series, such as {$names}, have had no quote for over a year.
outlook_many_out_of_season = {$count} series, such as {$names}, are out of season.
outlook_many_without = For each of {$count} series, such as {$names}: {$reason}

## The season

outlook_season_both = Usually dear {$dear}, cheap {$cheap}.
outlook_season_dear = Usually dear {$dear}.
outlook_season_cheap = Usually cheap {$cheap}.
outlook_season_none = No month is reliably dear or cheap.
outlook_season_unknown = Too few years of prices to tell its season.
outlook_months = {$first}-{$last}
outlook_months_effect = {$months} ({$change})

## The record

outlook_no_record = Too few past forecasts to judge it by yet.
outlook_record = Since {$since} it has been off by {$error} on average, and "no change" by {$baseline}.
outlook_unbeaten = It has not beaten "{$rival}".
outlook_ran_low = In the last year it ran low: prices came in {$size} higher.
outlook_ran_high = In the last year it ran high: prices came in {$size} lower.
outlook_coverage = The 80% band held {$held} of {$count} outcomes; {$above} were above it and {$below} below.
outlook_backtest = { $count ->
    [one] 1 forecast, up to {$span} ahead, was off by {$error}, and "no change" by {$baseline}.
   *[other] {$count} forecasts of {$series} series, up to {$span} ahead, were off by {$error} on average, and "no change" by {$baseline}.
}
outlook_backtest_empty = No forecast from those dates has an outcome yet.
outlook_issued = { $count ->
    [one] As issued, 1 forecast was off by {$error}, and "no change" by {$baseline}.
   *[other] As issued, {$count} forecasts were off by {$error} on average, and "no change" by {$baseline}.
}
outlook_issued_empty = { $every ->
   *[month] No issued forecast can be scored yet: each waits for its month to end.
    [week] No issued forecast can be scored yet: each waits for its week to end.
}
outlook_not_issued = { $every ->
   *[month] Forecasts are not issued by the month. To change that for everyone:
    [week] Forecasts are not issued by the week. To change that for everyone:
}
outlook_model_latest = no change
outlook_model_last = { $every ->
   *[month] last month's mean
    [week] last week's mean
}
outlook_model_last_year = { $every ->
   *[month] same month last year
    [week] same week last year
}
outlook_models_key = "Off by" is the mean absolute log error, up to {$span} ahead. RMSE is the root mean square error, in money. The last test is the newest forecast whose six outcomes are known.

## Diagnostics

outlook_stationary = stationary
outlook_not_stationary = not stationary
outlook_tests_disagree = tests disagree
outlook_untestable = cannot be tested
outlook_log_prices = log prices
outlook_their_changes = their changes
outlook_correlations = Correlations of the changes; up to {$chance} could be chance.
outlook_no_arima = ARIMA could not be fitted to this series.
outlook_arima = {$name}, fitted on {$date}: log-likelihood {$likelihood}, AICc {$aicc}.
outlook_coefficients = Coefficients: {$coefficients}.
outlook_ljung_box = { $patterned ->
    [yes] Its residuals still hold a pattern: Ljung-Box {$statistic} at {$lags} lags, p {$p}.
   *[no] Its residuals pass as noise: Ljung-Box {$statistic} at {$lags} lags, p {$p}.
}
outlook_ets = Exponential smoothing chose {$name}.
outlook_no_decomposition = A decomposition needs two years of prices. The tests are on the next page.
outlook_chart_trend = The mean price and its trend
outlook_chart_season = Season, against the trend
outlook_chart_remainder = What neither explains
outlook_chart_acf = Autocorrelation of the changes, by lag
outlook_chart_pacf = Partial autocorrelation; dashes: chance

## Headings and cells

outlook_column_month = month
outlook_column_week = week of
outlook_column_latest = latest
outlook_column_latest_date = quoted
outlook_column_band80 = 80% band
outlook_column_band95 = 95% band
outlook_column_low80 = low 80%
outlook_column_high80 = high 80%
outlook_column_low95 = low 95%
outlook_column_high95 = high 95%
outlook_column_forecasts = forecasts
outlook_column_error = error
outlook_column_off_by = off by, %
outlook_column_one_ahead = next period only, %
outlook_column_last_six = RMSE, last test
outlook_column_rmse = RMSE
outlook_column_held80 = in 80%
outlook_column_held95 = in 95%
outlook_column_below80 = below
outlook_column_above80 = above
outlook_column_ahead = ahead
outlook_column_from = made on
outlook_column_miss = miss
outlook_column_tested = tested
outlook_column_verdict = at 5%
outlook_column_lag = lag
outlook_column_mean = mean
outlook_column_trend = trend
outlook_column_season = season
outlook_column_remainder = remainder
outlook_cell_out_of_season = out of season
outlook_cell_unsold = unsold
outlook_cell_open = open
outlook_cell_ended = ended
outlook_cell_quiet = quiet
outlook_list_title = Outlook
outlook_updating = updating
outlook_choose_model = Model

## Commands

outlook_series_changed = the series changed meanwhile; try again
outlook_horizon_range = --horizon runs from 1 to {$longest}
outlook_seasonal_order = by the week the season is taken out beforehand, so give --order as p,d,q only
outlook_order_malformed = write the orders as p,d,q or p,d,q,P,D,Q, such as 1,1,0,1,1,0
outlook_order_too_high = the highest orders are {$highest}
