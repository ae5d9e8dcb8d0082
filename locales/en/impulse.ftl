## Findings

impulse_title = {$subjects}, by {$every}
impulse_the_price = the price
impulse_a_price = a price
impulse_same_period = in the same {$every}
impulse_next_period = next {$every}
impulse_within = {$span} later
impulse_follows = {$higher ->
    [yes] A typical rise in {$cause} is followed by {$subject} {$mean}% higher {$when} ({$low} to {$high}).
   *[no] A typical rise in {$cause} is followed by {$subject} {$mean}% lower {$when} ({$low} to {$high}).
}
impulse_carried = That mostly follows from its own move in the same {$every}.
impulse_since = since {$first}
impulse_until = until {$last}
impulse_between = from {$first} to {$last}
impulse_holds = That holds {$dates}.
impulse_holds_only = That holds only {$dates}.
impulse_before = {$higher ->
    [yes] It was {$mean}% higher ({$low} to {$high}) {$dates}.
   *[no] It was {$mean}% lower ({$low} to {$high}) {$dates}.
}
impulse_unclear = A rise in {$cause} has no clear effect on {$subject} next {$every} ({$low} to {$high}).
impulse_summary = {$chosen ->
    [yes] The price's move within each later {$every}, after a typical rise at the chosen dates:
   *[no] The price's move within each later {$every}, at the dates of its three largest rises:
}
impulse_rise_percent = A typical rise in {$name} is {$size}.
impulse_rise_rate = A typical rise in {$name} is {$size}: a weaker currency.
impulse_rise_amount = A typical rise in {$name} is {$size} on the {$every}'s average.

## How far to trust them

impulse_season_removed = From {$span}, {$first} to {$last}, with the season taken out.
impulse_season_absent = From {$span}, {$first} to {$last}, which show no season.
impulse_season_kept = From {$span}, {$first} to {$last}. The season is left in, and can pass for an effect.
impulse_season_unknown = From {$span}, {$first} to {$last}: too short to take out the season, which can pass for an effect.
impulse_with_levels = It allows for the pull of prices back to their usual or shared level.
impulse_not_cause = The ranges hold together 19 times in 20. What follows is not shown to be caused.
impulse_rough = The estimates had not settled: take them as rough.
impulse_wandering = Slow drift in {$names} may mislead.

## Charts

impulse_compare_with = Compare {$series} with
impulse_chart_lag = Change in {$response} {$span} after a rise in {$shock}
impulse_chart_lags = Change in {$response} after a rise in {$shock}
impulse_chart_rises = Change in {$response} by {$every}s after, at its three largest rises
impulse_chart_date = Change in {$response} by {$every}s after a rise in {$date}

## Why there is no result

impulse_unpriced = No price series goes with these posts. Import its prices, or import the posts again with --product and the product's name.
impulse_choose_other = {$reason}. Choose posts with --posts TOPIC, or another series or an indicator with --with
impulse_choose_prior = choose learned or paper
impulse_too_many = --with may be given {$most} times at most
impulse_named_twice = "{$name}" is named twice
impulse_several_indicators = "{$filter}" matches the indicators {$names}; name one
impulse_indicator_gone = that indicator is no longer there
impulse_too_coarse = "{$name}" is {$own}, so it has no {$wanted} changes
impulse_nothing_in_common = the data have no run of {$every}s in common
impulse_too_short = {$of_posts ->
    [yes] needs {$needs} with posts and prices, has {$has}
   *[no] needs {$needs} with figures for every series, has {$has}
}{$advice ->
    [lags] ; try fewer lags
    [week] ; try by week
   *[none] {""}
}
impulse_constant = {$name} is the same in every {$every}, so nothing can be said to follow it
impulse_collinear = one of the series repeats another, or only follows the calendar, so their effects cannot be told apart
impulse_breakdown = the model broke down: a series may stand still, or copy another
impulse_outside = --at {$day} is outside the modelled periods, {$first} to {$last}

## Diagnostics

impulse_page_tests = Tests
impulse_page_residuals = Residuals
impulse_page_parameters = Parameters
impulse_page_volatility = Volatility
impulse_page_check = Check
impulse_recipe = Order {$order}; {$lags ->
    [one] 1 lag
   *[other] {$lags} lags
}; {$learned ->
    [yes] learned prior
   *[no] the paper's prior
}; {$draws} draws.
impulse_convergence = {$converged ->
    [yes] The chain converged in {$draws} draws; its worst inefficiency is {$worst}.
   *[no] The chain had not converged after {$draws} draws; its worst inefficiency is {$worst}.
}
impulse_residuals_about = {$outside} of {$all} recursive residuals of {$name} lie beyond two standard errors; a stable VAR leaves about {$expected}. Up and down choose the variable.
impulse_volatility_about = The standard deviation of shocks to {$name}. Up and down choose the variable.
impulse_check_about = An ordinary VAR on all the data and on parts of it should tell the same story. Its log response one {$every} after a shock, with a 95% range:
impulse_trace_title = Draws of {$name}, the drift of {$state}
impulse_state_lagged = {$of} on {$on}, lag {$lag}
impulse_state_level = {$of} on the level of {$on}
impulse_state_simultaneous = {$of} with {$with}
impulse_state_volatility = volatility of {$of}
impulse_untested = too short
impulse_stationary = stationary
impulse_not_stationary = may not be stationary

## Headings

impulse_rise_in = rise in
impulse_change_in = change in
impulse_shock = shock
impulse_response = response
impulse_mean = mean
impulse_variable = variable
impulse_lags = lags
impulse_verdict = verdict
impulse_best_by = best by
impulse_residual = residual
impulse_standard_error = standard error
impulse_parameter = parameter
impulse_deviation = sd
impulse_geweke = Geweke p
impulse_inefficiency = inefficiency
impulse_prior_mean = prior mean
impulse_prior_low = prior low
impulse_prior_high = prior high
impulse_drift_of = drift of
impulse_draw = draw
impulse_from = from
impulse_to = to
