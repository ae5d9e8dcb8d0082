## Why a pull failed

pull_unreachable = the publisher could not be reached, or dropped the connection
pull_certificate = the publisher's certificate could not be verified
pull_timed_out = the publisher took too long to answer
pull_forbidden = the publisher refused the request (HTTP {$status}); if it wants a key, check yours
pull_status = the publisher answered HTTP {$status}
pull_asked_to_wait = the publisher asked for a wait of {$minutes} min
pull_cut = the reply was cut short
pull_too_large = the reply is larger than {$megabytes} MB
pull_too_many_requests = it would take more than {$most} requests; add the source again with a later from=DATE
pull_empty = the reply was empty
pull_unreadable = the reply is not the data that was asked for; it may be an error page
pull_refused = the reply reports an error, in "{$field}"
pull_layout = the layout has changed: "{$field}" is missing or cannot be read
pull_missing_rows = some of the rows or pages that the publisher counts did not come
pull_filter_ignored = the publisher ignored a filter: it sent rows with another "{$field}"
pull_redirected = the reply led to an address that is not safe to follow
pull_not_listed = the publisher lists nothing for what was asked
pull_no_rows = the publisher has no figures for what was asked; check the source's values
pull_no_key_or_variable = it needs your key: set {$variable}, or put "{$origin}" = "KEY" in secrets.toml in your configuration folder
pull_no_key = it needs your key: put "{$origin}" = "KEY" in secrets.toml in your configuration folder
pull_not_imported = it could not be imported; `cropdesk pull` says why
pull_disk = the reply could not be written to a temporary file

## Adding a source

pull_bad_secrets = {$path} cannot be read; each line should be "https://HOST" = "KEY"
pull_bad_address = an address begins with http:// or https://, and holds no password
pull_bad_pause = pause is a number of seconds, from 0 to 600
pull_bad_from = write from as year-month-day, such as from=2020-01-01
pull_bad_kind = "{$kind}" is not a kind that can be pulled here
pull_bad_pair = write each value as KEY=VALUE, such as country=KEN
pull_bad_name = a source's name has 1 to {$most} letters, digits or hyphens, and is not one of pull's own commands
pull_unknown_value = this publisher takes no "{$name}"; it takes {$known}
pull_needs_value = this publisher needs {$name}=VALUE
pull_unknown_country = "{$country}" is not a country that is known by name; give its three letters, such as KEN
pull_unknown_publisher = there is no publisher "{$name}"; there are {$known}
pull_unknown_source = there is no source "{$name}"; `cropdesk pull list` lists them
pull_values_with_address = KEY=VALUE is for publishers; an address takes flags, such as --kind posts or --market NAME
pull_flags_with_publisher = a publisher takes KEY=VALUE, not the flags for an address; `cropdesk pull publishers` lists its values
pull_secret_in_address = that address holds a password or key, which the whole desk would see; write {"{"}key{"}"} in its place, and put the key in secrets.toml
pull_secret_as_value = a key is never stored; leave it out, and `pull add` will say where to put it
pull_added = Added {$name}, to be pulled every {$hours} h while the console or `cropdesk watch` runs.
pull_terms = { $known ->
    [yes] {$title}. Terms: {$terms}.
   *[no] {$title}. Its terms are not known here; check them before you republish.
}
pull_still_lacks = It cannot be pulled yet: {$reason}.
pull_next_step = Fetch it now with `cropdesk pull`.
pull_removed = Removed {$name}. What it brought stays.
# The English titles are in data/publishers.toml. A translation chooses its own by name.
pull_title = { $name ->
   *[other] {$title}
}
pull_terms_line = Terms: {$terms}
pull_wants_key = Needs a key of your own.
pull_common_values = Each also takes from=DATE, where it has a history, and address=URL and pause=SECONDS.

## Pulling

pull_no_sources = there are no sources yet; add one, as in `cropdesk pull add kenya wfp country=KEN`
pull_watching = Pulling each source on its schedule, until Ctrl-C.
pull_nothing_new = nothing new
pull_brought = {$name}: {$sentence}
pull_failed = {$name} was not pulled
pull_some_failed = {$failed} of {$count} pulls failed, and stored nothing
pull_state_failed = failed
pull_state_stale = stale
pull_state_due = due
pull_state_ok = ok
pull_column_success = last success
pull_column_next = next run
pull_column_hours = hours
pull_column_newest = newest
pull_column_takes = takes
pull_column_terms = terms

## In the console

pull_page = Pull
pull_page_words = { $count ->
    [0] Nothing is fetched until you add a source. Press a to choose a publisher, such as WFP for your country's prices.
    [one] 1 source is pulled on its schedule while a console or `cropdesk watch` runs.
   *[other] {$count} sources are pulled on their schedules while a console or `cropdesk watch` runs.
}
pull_footer_failed = The last pull stored nothing: {$reason}.
pull_choice_address = Another address, of a file of prices
pull_ask_publisher = Pull from:
pull_ask_address = The file's address:
pull_ask_value = { $name ->
    [country] Which country (a name, or a code such as KEN)?
    [series] Which series (FRED's id)?
    [latitude] Latitude, in degrees north:
    [longitude] Longitude, in degrees east:
   *[other] {$name}:
}
pull_ask_name = Call this source:
pull_started = Pulling {$name}.
pull_key_add = Add a source to pull from
    .short = add source
pull_key_now = Pull this source now
    .short = pull now
pull_key_remove = Remove this source; what it brought stays
    .short = remove
