## Headings that several tables have. `column!(price)` names one.

column_series = series
column_product = product
column_variety = variety
column_market = market
column_region = region
column_level = level
column_unit = unit
column_currency = currency
column_every = every
column_first = first
column_last = last
column_quotes = quotes
column_date = date
column_price = price
column_low = low
column_high = high
column_volume = volume
column_origin = origin
column_model = model
column_period = period
column_horizon = horizon
column_forecast = forecast
column_actual = actual
column_name = name
column_value = value
column_about = about
column_setting = setting
column_default = default
column_kind = kind
column_source = source
column_state = state
column_user = user
column_time = time
column_reason = reason
column_change = change
column_text = text
column_count = count
column_share = share

## The catalogue, jobs and settings

catalogue_mistake = line {$line}: {$mistake}
reason_cancelled = cancelled
reason_failed = internal error; the log has the details
job_panicked = internal error: {$text}
job_read_only = {$job} is out of date and the store is read-only; ask its owner to run `cropdesk update`, or work on a copy from `cropdesk backup`
job_today = Today
job_review = Review
job_trend = Trend
job_outlook = Outlook
job_groups = Groups
job_sentiment = Sentiment
job_impulse = Impulse
job_consumers = Consumers
job_series = Series
setting_unknown = there is no setting "{$name}"; `cropdesk settings` lists them
setting_refused = cannot set {$name}
setting_damaged = the setting {$name}

## Series

series_none = the store has no prices yet; add some with `cropdesk import prices FILE`
series_per_unit = per {$unit}
series_gone = that series is no longer there
series_several = "{$filter}" matches {$count} series, such as {$names}; name one
suspect_outside_range = outside its low and high
suspect_jump = far from the prices before

## The demo, and the user's files

demo_needs_own_store = {$path} holds real data, and the demo needs a store of its own
demo_next_day = Simulated {$weekday} {$day}: {$added} new quotes.
config_no_home = there is no home folder; name a store with --db
config_unreadable = cannot read {$path}

## Values that were typed

expected_date = write the date as year-month-day, such as 2024-07-31
expected_one_of = choose one of {$choices}
file_unwritable = cannot write {$path}
