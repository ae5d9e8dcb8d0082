## Keys

trend_key_why = Show the reasons, the odds of each class and the record
    .short = why
trend_key_horizon = Look 1, 2 or 4 weeks ahead (months, in a monthly series)
    .short = how far
trend_key_indicators = Show the weather and other indicators beside the price
    .short = indicators
trend_key_all_series = Score all series, or only this one
    .short = all/one
trend_key_classes = Call in 2, 3, 4 or 5 classes
    .short = classes
trend_key_model = Choose the model, and whether it calls against the last price or the week's mean
    .short = model
trend_key_scoreboard = Show how each model and simple rule has done
    .short = scores
trend_key_issued = Show the calls as they were issued
    .short = issued
trend_key_experiments = Run the paper's experiments on this series
    .short = experiments

## Settings

trend_setting_classes = How many classes a call chooses from, 2 to 5
trend_setting_model = The model whose calls are shown and issued
trend_setting_cuts = Class boundaries: each series' own, or percentages such as 2,8 (steady, sharp)
trend_bad_classes = choose 2, 3, 4 or 5 classes
trend_bad_cuts = give two rising percentages up to 90, such as 2,8: steady within 2%, sharp beyond 8%

## Why there is no call. Each $needs is a length of time, such as "4 weeks".

trend_no_call = No call: {$reason}.
trend_many_quiet = {$count} series, such as {$names}, have had no quote lately, and have no call.
trend_no_quotes = no quotes by that date
trend_quiet = no quote for {$time}
trend_years = {$count} years
trend_too_short = needs {$needs} of quotes, has {$has}
trend_never_moved = the price has never moved
trend_no_move_yet = no move yet from one { $every ->
    [month] month
   *[week] week
} to the next
trend_nothing_to_score = nothing to score from {$from} to {$to}
trend_not_fitted = the model of {$refit} has not been fitted
trend_window_too_short = needs {$needs}, has {$has}
trend_window_too_thin = needs quotes in {$needs} of the last {$of}, has {$has}
trend_too_few_examples = needs {$needs} to learn from after its first window, has {$has}
trend_fit_failed = the model could not be fitted; the log has the details

## The answer. $time is such as "2 weeks", and $base is one of the next two messages.

trend_base_today = today's {$price}
trend_base_dated = {$price} on {$date}
trend_base_month = {$price} in {$month}
trend_base_mean = the last 7 days' mean, {$price}
trend_dearer = Likely dearer in {$time}: about {$expected} against {$base}, {$odds} odds.
trend_cheaper = Likely cheaper in {$time}: about {$expected} against {$base}, {$odds} odds.
trend_unchanged = Likely the same in {$time} as {$base}, {$odds} odds.
trend_unclear = Dearer or cheaper in {$time} than {$base}? Too close to call.
trend_old_quote = That quote is {$age} old.
trend_surge_warning = Surge warning: {$odds} odds of a rise of {$size} or more in {$time}.
trend_surge_record = Over all series, such warnings came true {$came_true} times in {$warnings}; {$missed} of {$surges} surges came without one.

trend_class_steady = In {$time}: within {$size} of {$base}, {$odds} odds.
trend_class_beyond = In {$time}: over {$size} { $rises ->
    [yes] above
   *[no] below
} {$base}, {$odds} odds.
trend_class_between = In {$time}: {$least} to {$most} { $rises ->
    [yes] above
   *[no] below
} {$base}, {$odds} odds.
trend_class_up_to = In {$time}, if it moves: up to {$size} { $rises ->
    [yes] above
   *[no] below
} {$base}, {$odds} odds.
trend_class_side = In {$time}, if it moves: { $rises ->
    [yes] above
   *[no] below
} {$base}, {$odds} odds.
trend_already = The last quote, {$price}, is already {$size} { $above ->
    [yes] above
   *[no] below
} that mean.

## Reasons. $high tells whether the figure, of this $size, is a rise or above what it is compared with.

trend_for_a_rise = For a rise:
trend_for_a_fall = For a fall:
trend_no_reasons = Nothing points clearly either way.
trend_reason_last_quote = { $high ->
    [yes] it has jumped {$size} above its week's mean
   *[no] it has dipped {$size} below its week's mean
}
trend_reason_momentum = it { $high ->
    [yes] rose
   *[no] fell
} {$size} in the last { $every ->
    [month] month
   *[week] week
}
trend_reason_level = it is { $high ->
    [yes] dear, {$size} above
   *[no] cheap, {$size} below
} its { $every ->
    [month] 6-month
   *[week] 3-month
} mean
trend_reason_season = in past years it { $high ->
    [yes] rose
   *[no] fell
} {$size} about now
trend_reason_seasonal_gap = it is {$size} { $high ->
    [yes] dearer
   *[no] cheaper
} than usual for the season
trend_reason_festival = around { $festival ->
    [dashain] Dashain
    [lunar-new-year] Lunar New Year
    [mid-autumn] Mid-Autumn
    [easter] Easter
   *[other] Eid
} it has { $high ->
    [yes] risen
   *[no] fallen
} {$size}
trend_reason_other_markets = related prices { $high ->
    [yes] rose
   *[no] fell
} {$size} in the last { $every ->
    [month] month
   *[week] week
}
trend_reason_spread = it is {$size} { $high ->
    [yes] dearer
   *[no] cheaper
} than its peers suggest
trend_reason_market = the whole market { $high ->
    [yes] rose
   *[no] fell
} {$size} in a { $every ->
    [month] month
   *[week] week
}
trend_reason_volume = supply is {$size} { $high ->
    [yes] above
   *[no] below
} its recent level
trend_reason_posts = recent posts expect a { $high ->
    [yes] rise
   *[no] fall
}
trend_reason_drift = it has mostly been { $high ->
    [yes] rising
   *[no] falling
} for months
trend_reason_indicator = {$name} has been unusually { $high ->
    [yes] high
   *[no] low
}

## The record

trend_no_record = No record yet: none of its calls has been scored.
trend_record = Right on the direction {$right} times in {$calls}.
trend_record_beside_rule = Right on the direction {$right} times in {$calls} (best simple rule: {$rule_right}).
trend_too_few_calls = Too few calls to judge by.
trend_no_better_than_coin = Here it has done no better than a guess.
trend_no_better_than_rule = Here a simple rule has done as well.
trend_waiting = When it said cheaper ({ $times ->
    [one] once
   *[other] {$times} times
}), waiting { $saved ->
    [yes] saved
   *[no] cost
} {$size} on average.
trend_buying = When it said dearer ({ $times ->
    [one] once
   *[other] {$times} times
}), buying at once { $saved ->
    [yes] saved
   *[no] cost
} {$size} on average.
trend_advice = Following its advice { $saved ->
    [yes] saved
   *[no] cost
} {$size} on average.
trend_prices_record = The expected price's error was {$error} of that of assuming no change, and the 80% band held {$held} of prices.

trend_indicators_used = Indicators that have helped, and are used: {$names}.
trend_indicators_unused = The indicators have not helped in the past, so they are not used.

trend_model_default = the default model
trend_model_paper_lr = the paper's regression
trend_model_paper_svm = the paper's SVM
trend_model_paper_boost = the paper's trees
trend_model_last_quote = following the last quote
trend_model_past_years = following past years
trend_model_back_to_mean = expecting the recent mean
trend_model_same_as_last = repeating the last move
trend_model_most_frequent = guessing the commonest class
trend_model_against = {$name}: {$model}, against { $mean ->
    [yes] the week's mean
   *[no] the last price
}

## Scores

trend_nothing_scored = No calls could be scored.
trend_score = {$accuracy} of { $calls ->
    [one] {$calls} call
   *[other] {$calls} calls
} by {$model} were right ({$low} to {$high}).
trend_score_clearly_ahead = That is clearly ahead of {$rule} ({$accuracy}).
trend_score_ahead = That is ahead of {$rule} ({$accuracy}), within the margin of error.
trend_score_no_better = That is no better than {$rule} ({$accuracy}).
trend_score_classes = That is for picking one of {$classes} classes, which is harder than the direction alone.
trend_score_unmoved = Not counted: { $count ->
    [one] {$count} call
   *[other] {$count} calls
} after which the price did not move.
trend_scores_note = In percent, with a 95% interval. `chosen` is the first model on that row's calls.
trend_confusion = What was called, and what came
trend_calibration = Odds given and come true
trend_issued_none = No issued call has been scored yet. Still open: {$open}.
trend_issued_summary = Right in {$right} of { $scored ->
    [one] {$scored} call
   *[other] {$scored} calls
} as issued ({$share}). Still open: {$open}.
trend_issued_note = A call is kept when new quotes arrive, and scored when its time has come.
trend_experiments_note = Percent right on the last fifth of the weeks, having learnt from the first 70%. Each row varies one thing in the paper's recipe.
trend_experiments_need_mean = the paper's experiments are against the mean
trend_table_note = A call is for the mean of the week (or month) that ends {$ahead} after the origin. `right` is how often it has had the direction, and `rule` the best simple rule on the same calls. Name one series for its reasons.

## Classes, leans, verdicts and trials

trend_sharp_down = sharp fall
trend_down = fall
trend_steady = steady
trend_up = rise
trend_sharp_up = sharp rise
trend_figures_steady = within {$size}
trend_figures_beyond = { $rises ->
    [yes] up
   *[no] down
} over {$size}
trend_figures_between = { $rises ->
    [yes] up
   *[no] down
} {$least}-{$most}
trend_figures_up_to = { $rises ->
    [yes] up
   *[no] down
} under {$size}
trend_lean_dearer = dearer
trend_lean_cheaper = cheaper
trend_lean_unchanged = same
trend_lean_unclear = unclear
trend_verdict_right = right
trend_verdict_wrong = wrong
trend_verdict_unmoved = unmoved
trend_verdict_open = open
trend_verdict_unquoted = unquoted
trend_verdict_replaced = replaced
trend_verdict_late = late
trend_against_price = last price
trend_against_mean = week's mean
trend_trial_changes = recent changes only
trend_trial_modes = modes only
trend_trial_both = changes and modes
trend_trial_window = window of {$count}
trend_trial_lags = { $count ->
    [one] {$count} recent change
   *[other] {$count} recent changes
}
trend_trial_classes = {$count} classes

## Views

trend_list_title = In {$time}
trend_list_move = Move
trend_list_call = Call
trend_list_odds = Odds
trend_list_surge = Surge
trend_list_right = Right
trend_choose_model = Model
trend_updating = updating
trend_remark = {$state}, {$date}
trend_all_series = All {$count} series
trend_view_scores = {$time} ahead, {$classes} classes
trend_view_odds = Odds in {$time}
trend_view_issued = calls as issued
trend_view_experiments = the paper's experiments, {$classes} classes
trend_view_indicators = indicators
trend_line_price = price
trend_line_slow = slow mode
trend_line_fast = fast mode
trend_range = {$low}-{$high}
trend_no_indicators = No indicator concerns this series. Weather or other dated figures feed the calls where they prove to help:
trend_no_indicators_stored = The store has no indicators yet; add some with `cropdesk import indicators FILE --kind weather`.
trend_no_such_indicator = no indicator matches "{$filter}"; the nearest are {$names}
trend_indicator_used = used
trend_indicator_unused = no help

## Headings

trend_column_class = class
trend_column_odds = odds
trend_column_odds_up = odds up
trend_column_ahead = ahead
trend_column_against = against
trend_column_expected = about
trend_column_low80 = 80% low
trend_column_high80 = 80% high
trend_column_band = 80% band
trend_column_dearer = dearer
trend_column_surge = surge
trend_column_actual_price = actual price
trend_column_call = call
trend_column_right = right
trend_column_rule = rule
trend_column_in = in
trend_column_calls = calls
trend_column_accuracy = accuracy
trend_column_precision = precision
trend_column_recall = recall
trend_column_f1 = F1
trend_column_brier = Brier
trend_column_chosen = chosen
trend_column_unmoved = unmoved
trend_column_error = error
trend_column_in_band = in band
trend_column_called = called
trend_column_said = said
trend_column_came_true = true
trend_column_trial = trial
trend_column_study = study
trend_column_features = features
trend_column_window = window
trend_column_lags = lags
trend_column_classes = classes
trend_column_part = part
trend_column_verdict = verdict
trend_column_issued = issued
trend_column_batch = batch
trend_column_indicator = indicator
trend_column_figures = figures
trend_column_known = known from
trend_column_in_calls = in calls
