## Keys: data

data_key_choose_file = Choose a file to import
    .short = import
data_key_import = Import the file as previewed
    .short = import
data_key_skipped = Show the rows that this batch skipped
    .short = skipped rows
data_key_quotes = Show this series' quotes
    .short = quotes
data_key_history = Show every value that this quote has had
    .short = history
data_key_open_file = Preview this file, or open this folder
    .short = open
data_key_role = Say what this column holds
    .short = role
data_key_answer = Say what the file cannot: its market, date order and so on
    .short = answer
data_key_table = Show the columns, the first quotes or the skipped rows
    .short = next view
data_key_save = Save these answers for the source's next files
    .short = save
data_key_type_path = Type the path of a file or folder
    .short = type a path
data_key_parent = Go to the folder above
    .short = up
data_key_undo = Undo this batch
    .short = undo
data_key_rename = Rename this series, or change its unit or currency
    .short = rename
data_key_merge = Merge this series into another
    .short = merge
data_key_hide = Hide this series, or show it again
    .short = hide
data_key_rescale = Multiply this series' old prices by a factor
data_key_forget = Forget this source's answers
    .short = forget
data_key_previous_page = Go to the page before
data_key_next_page = Go to the next page: batches, series, jobs, sources, offices
    .short = next page

data_key_fix = Correct, exclude or confirm this quote
    .short = fix
data_key_accept = Receive this file, and its office's later ones without asking
    .short = accept
data_key_forget_office = Hold this office's files again, and forget what it has been sent
    .short = forget

## The Data tab

data_page_batches = Batches
data_page_series = Series
data_page_jobs = Jobs
data_page_sources = Sources
data_page_offices = Offices
data_batch = batch
data_number = #
data_when = when
data_who = who
data_what_changed = change
data_note = note
data_uid = uid
data_line = line
data_job = job
data_error = error
data_office = office
data_heard = last heard
data_sent = last sent
data_key = key
data_gap = a file is missing
data_held = waiting for you
data_hidden = hidden
data_corrected = corrected
data_job_current = current
data_job_waiting = waiting
data_job_failed = failed
data_line_number = line {$line}
data_part = {$part}: {$value}
data_undone = undone: {$note}
data_holds = {$quotes ->
        [one] 1 quote
       *[other] {$quotes} quotes
    } in {$series} series, to {$last}. Any batch can be undone.
data_holds_nothing = There are no prices yet. Press i to choose a file: CSV, a workbook, an HTML table or JSON. You will see how it is read before anything is stored.
data_batch_footer = By {$user}, {$time}: {$note}
data_batch_title = Batch {$batch}: {$source}
data_skipped = {$note}; {$rows ->
        [one] 1 row
       *[other] {$rows} rows
    } skipped.
data_series = {$count ->
        [0] There are no series yet. Press i to import a file of prices.
       *[other] {$count} series, {$hidden} hidden. After a rename or merge, files with the old name still land right.
    }
data_jobs_waiting = {$waiting ->
        [0] Every result is up to date.
        [one] 1 job still to run. The last results show meanwhile.
       *[other] {$waiting} jobs still to run, in this order. The last results show meanwhile.
    }
data_jobs_failed = {$failed ->
        [one] 1 job
       *[other] {$failed} jobs
    } failed, and will be tried again after the next batch.
data_sources = {$count ->
        [0] No answers are saved yet. When a file needs some, press s in its preview, and the source's next file will need none.
       *[other] A file with a source's columns is read with its answers, here and in a watched folder.
    }
data_offices = {$held ->
        [0] {$offices ->
            [0] This store is "{$name}". It has exchanged no change files; `cropdesk send FILE --to NAME` writes one.
           *[other] This store is "{$name}". A watched folder takes change files from the offices that it has heard from.
        }
        [one] A watched folder is holding 1 change file until you accept it.
       *[other] A watched folder is holding {$held} change files until you accept them.
    }
data_office_key = It signs its files with the key {$key}.
data_office_unheard = No file has come from an office of this name.
data_office_forgotten = Forgot {$name}. Its next file will wait to be accepted.
data_quotes = {$count ->
        [one] 1 quote
       *[other] {$count} quotes, newest first
    }; {$corrected} corrected, {$suspect} suspect and {$excluded} excluded.
data_history_title = {$name}, {$day}
data_history = Every value that this quote has had, oldest first. The last that is neither undone nor overruled stands.
data_undid = {$note}. To bring it back, undo the undo.
data_nothing_changed = Nothing was changed: {$mistake}.
data_ask_fix = Right price for {$when} (x excludes, ok confirms):
data_flag_ahead = What to do with rows dated over a week ahead
data_ahead_skip = skip them
data_ahead_keep = keep them
data_ask_path = Path:
data_ask_part = Change which part?
data_ask_new = New {$part}:
data_ask_merge = Merge {$name} into:
data_ask_factor = To turn "{$from}" into "{$to}", multiply prices by:
data_ask_last_day = The last date in the old unit or currency:
data_ask_rescale = Multiply the prices up to {$last} by:
data_factor_not_number = write the factor as a number, such as 0.01

## Opening and looking after a store

store_cannot_use = cannot use the store {$path}
store_missing = there is no store at {$path}
store_is_folder = it is a folder; name a file
store_on_network = it is on a network file system ({$kind}), where two writers can damage it; keep it on a local disk and share it over SSH, or with send and receive
store_foreign = it is not a cropdesk store
store_damaged = it is damaged; restore a backup
store_damaged_or_foreign = it is damaged, or not a cropdesk store
store_newer = a newer cropdesk wrote it; upgrade to open it
store_needs_migration = it is read-only, and must be opened once by someone who can write to it
store_read_only = {$path} is read-only: it can be viewed but not changed
store_cannot_write = cannot write {$path}
store_bytes_damaged = stored rows are damaged
store_quotes_damaged = the quotes of {$name} are damaged; restore a backup
store_saved_damaged = the saved {$name} is damaged
store_backup_exists = {$path} already exists; name a new file
store_backed_up = Copied the store to {$file}
store_fault_orphan = a row of {$table} refers to nothing
store_fault_quotes = the quotes of {$product} are not the ones that were written
store_check_failed = the store is damaged ({$faults ->
        [one] 1 fault
       *[other] {$faults} faults
    }); restore a backup
store_check_passed = ok: {$quotes ->
        [one] 1 quote
       *[other] {$quotes} quotes
    } in {$series} series
store_job_took = {$job}: {$seconds} s
store_jobs_failed = {$failed ->
        [one] 1 job
       *[other] {$failed} jobs
    } failed
store_up_to_date = Everything is up to date.
store_clause_next = {$first}; {$next}
store_about_file = {$file}: {$said}
watch_cannot = cannot watch {$folder}
watch_sentence = {$said}.

## Batches and undo

store_no_batch = there is no batch {$batch}; `cropdesk batches` lists them
store_already_undone = batch {$batch} is already undone
store_nothing_to_undo = you have no command to undo; `cropdesk batches` lists everyone's batches
store_way_back = To bring it back: cropdesk undo {$batch}
store_undone = undone
store_withdrawn = withdrawn
store_overruled = overruled
store_averaged = averaged
store_fixed = fixed
store_confirmed = confirmed
store_excluded = excluded
store_no_table = there is no table "{$name}"; `cropdesk consumers` lists them
store_erased_for_good = batch {$batch} erased a table for good, and cannot be undone
store_erased_but_logged = the table is erased, but a copy stays in the store's log until every console and watcher has been closed

note_added = {$added} added
note_corrected = {$corrected} corrected
note_added_and_corrected = {$added} added, {$corrected} corrected
note_repeats = only quotes that were here already
note_typed_added = added {$product} for {$day}
note_typed_corrected = corrected {$product} for {$day}
note_typed_withdrawn = withdrew {$product} for {$day}
note_judged = {$verdict ->
        [excluded] excluded {$name} at {$price} for {$day}
        [confirmed] confirmed {$name} at {$price} for {$day}
       *[fixed] fixed {$name} at {$price} for {$day}
    }
note_renamed = {$converted ->
        [yes] renamed {$name} to {$to}, prices times {$factor}
       *[no] renamed {$name} to {$to}
    }
note_merged = {$converted ->
        [yes] merged {$name} into {$into}, prices times {$factor}
       *[no] merged {$name} into {$into}
    }
note_rescaled = multiplied the prices of {$name} up to {$last} by {$factor}
note_hid = hid {$name}
note_showed = showed {$name} again
note_combined_series = a combined series
note_noted = noted on {$name} for {$day}
note_limited = {$name}: {$limits}
note_placed = {$market} is in {$region}
note_placed_nowhere = {$market} is in no region
note_set = {$name} = {$value}
note_changed = {$name} changed
note_reset = {$name} = the default
note_posts = {$added ->
        [one] 1 post
       *[other] {$added} posts
    } added{$updated ->
        [0] {""}
       *[other] , {$updated} updated
    }
note_bullish = bullish: {$excerpt}
note_bearish = bearish: {$excerpt}
note_neutral = neutral: {$excerpt}
note_words = changed {$count ->
        [one] 1 word
       *[other] {$count} words
    } of the word list
note_consumers = {$table}: {$added} {$purchases ->
        [yes] {$added ->
            [one] purchase
           *[other] purchases
        }
       *[no] {$added ->
            [one] consumer
           *[other] consumers
        }
    } added{$changed ->
        [0] {""}
       *[other] , {$changed} changed
    }
note_consumer_choices = {$table}: changed {$count ->
        [one] 1 role or name
       *[other] {$count} roles or names
    }
note_erased = erased the table {$table} for good
note_widened = received more markets of {$batches ->
        [one] 1 batch
       *[other] {$batches} batches
    }
note_of_source = {$source}, {$note}
note_undid = {$restores ->
        [yes] undid batch {$batch}, which brings back: {$what}
       *[no] undid batch {$batch}: {$what}
    }

## Imports

store_imported = {$added} added, {$unchanged} unchanged, {$corrected} corrected, {$skipped} skipped
store_imported_series = {$count} series
store_imported_repeated = {$count} repeated
store_imported_averaged = {$count} averaged
store_imported_suspect = {$count} suspect
store_imported_overruled = {$count ->
        [one] 1 repeats a price that was corrected, and the correction stands
       *[other] {$count} repeat prices that were corrected, and the corrections stand
    } (--correct overrides another file's, and `fix` anyone's)
store_imported_posts = {$added ->
        [one] 1 post
       *[other] {$added} posts
    } added{$examples ->
        [0] {""}
        [one] , 1 training example
       *[other] , {$examples} training examples
    }{$updated ->
        [0] {""}
       *[other] , {$updated} updated
    }; set aside {$duplicates ->
        [one] 1 duplicate
       *[other] {$duplicates} duplicates
    } and {$adverts ->
        [one] 1 advert
       *[other] {$adverts} adverts
    }; {$skipped} skipped
store_no_posts = no row could be read as a post; line {$line}: {$reason}
store_post_gone = that post is no longer in the store
store_too_many_series = line {$line}: the file names more than {$most} series; is a column of ids being read as the product or market?
store_ask_market = the file names no market and would change {$prices} stored prices; add --market NAME if it is another market's, or --correct if it corrects this one's
store_ask_factor = the file would {$higher ->
        [yes] multiply
       *[no] divide
    } {$prices} stored prices by about {$times}, as another currency or unit would; if it is in one, say so with --currency, --unit or --column, and if it corrects them, add --correct
store_ask_ahead = {$rows ->
        [one] line {$line} is dated {$day}, well ahead of today
       *[other] {$rows} rows are dated well ahead of today, the first {$day} on line {$line}
    }; correct the date or this machine's clock, or add --ahead skip or --ahead keep
store_ask_currency = the prices of {$product} are stored already without a currency, and would stand twice. To name it, undo their import (`cropdesk batches` has its number) and import again; to keep both, add --correct
store_ask_period = an edit has made {$product} {$every ->
        [week] weekly, and the file gives it a second quote in the week
       *[month] monthly, and the file gives it a second quote in the month
    } of {$day}; add --variety NAME to keep daily prices apart, or --every {$every} to store it there
store_keep_or_skip = choose keep or skip

## Fixes and edits

store_price_above_zero = a price must be above zero
store_never_quoted = {$name} has never had a quote dated {$date}
store_no_quote = {$name} has no quote for {$when}
store_fix_future = {$day} is in the future
store_fix_combined = {$name} is made from several markets; fix the market's own quote
store_fix_done = {$verdict ->
        [excluded] {$name}: {$price} for {$when} is now left out of every analysis.
        [confirmed] {$name}: {$price} for {$when} is confirmed.
       *[fixed] {$name} is now {$price} for {$when}.
    }
store_fix_was = It was {$price}.
store_fix_added = That date had no quote; the last was on {$last}.
store_fix_far = That is far from the quote of {$when}, {$price}: undo it if it is a slip.
store_needs_product = a series needs a product
store_same_name = that is already its name
store_name_taken = that name belongs to {$name}; merge the two instead
store_factor_needs_unit = a factor needs a new unit or currency; `edit rescale` converts old prices in place
store_factor_range = the factor must be a number above zero, from 1e-15 to 1e15
store_merge_into_itself = a series cannot be merged into itself
store_merge_periods = one series is {$one} and the other {$other}; they cannot be merged
store_merge_needs_factor = {$from} is priced "{$from_unit}" and {$into} "{$into_unit}"; give the factor that converts the first to the second
store_rescale_nothing = that changes no price of {$name}
store_rescaled_already = the prices of {$name} up to {$last} have been rescaled already; to change the factor, undo that batch first
store_place_off_the_map = a latitude is from -90 to 90, and a longitude from -180 to 180
store_note_empty = a note needs some words
store_note_long = a note holds at most {$most} characters
store_limit_above_zero = a floor or a ceiling must be above zero
store_floor_below_ceiling = the floor must be below the ceiling
store_limits_both = floor {$floor}, ceiling {$ceiling}
store_limits_floor = floor {$floor}
store_limits_ceiling = ceiling {$ceiling}
store_limits_none = no floor or ceiling

## Change files

exchange_contents = {$quotes ->
        [one] 1 quote
       *[other] {$quotes} quotes
    }{$others ->
        [0] {""}
        [one] {" "}and 1 other change
       *[other] {" "}and {$others} other changes
    } in {$batches ->
        [one] 1 batch
       *[other] {$batches} batches
    }
exchange_sent = {$contents}, {$bytes} bytes. Next time, --since {$newest} or --since last sends only what is newer.
exchange_sent_to = {$contents}, {$bytes} bytes, for {$office}. Once it is delivered and gone from here, the next file for {$office} holds only what is newer.
exchange_new_name = No file has come from an office called "{$name}". If you mean {$others}, use that name, and it will not be sent its own batches.
exchange_since_what = give a number from `cropdesk batches`, or last
exchange_not_text = a change file is not text; name a file, or pipe it
exchange_would_replace = {$path} exists and is not a change file; name another
exchange_no_market = no market matches "{$filter}"
exchange_too_much = that is more than one change file holds; start the other office from `cropdesk backup`, and send what follows with --since
exchange_nothing_new = nothing new
exchange_known = {$batches ->
        [one] 1 batch
       *[other] {$batches} batches
    } here already
exchange_from = from {$office}
exchange_from_new = from {$office}, a new office with the key {$key}
exchange_conflicts = {$count ->
        [one] 1 conflict
       *[other] {$count} conflicts
    } to settle on Today
exchange_gap = there is a gap: an earlier file from this office is missing; find it, or have them send again with --since 0
exchange_dry_run = {$file}: {$said} (dry run)
exchange_cannot_receive = cannot receive {$file}
exchange_refused = refused {$refused} of {$files} files
exchange_hold_unsigned = held, since it is not signed; if you trust it, accept it with `cropdesk receive`, or in Data, Offices
exchange_hold_unknown = held, since it is from an unknown office, "{$name}" with the key {$key}; accept it with `cropdesk receive`, or in Data, Offices
exchange_hold_clock = held, since its sender's clock read {$time}; have that put right, and accept the file with `cropdesk receive --accept`
exchange_own_office = This store is "{$name}", with the key {$key}.
exchange_own_office_unsigned = This store is "{$name}". Its first `send` gives it a key.
exchange_no_office = there is no office "{$name}"; `cropdesk offices` lists them
exchange_name_length = an office needs a name of at most {$most} characters
exchange_not_change_file = it is not a change file from `cropdesk send`
exchange_cut_short = it is cut short, damaged or altered, and nothing was taken from it; ask for it again
exchange_newer = it is damaged, or a newer cropdesk wrote it; upgrade to read it
exchange_too_large = it holds more than a change file can, {$megabytes} MB
exchange_unsound = it is not sound, and nothing was taken from it
exchange_list_too_long = it has a list of more than {$most} rows
exchange_stray_row = a row belongs to no batch or series
exchange_text_too_long = a name or a description is too long
exchange_impossible_date = a quote has an impossible date
exchange_impossible_price = the quote of {$day} has an impossible price
exchange_impossible_time = a batch has an impossible time; is the sender's clock right?
exchange_too_many_quotes = a series has too many quotes
exchange_private_setting = it holds a setting that belongs to one store only
exchange_unusable_setting = its value for {$name} cannot be used here
exchange_bad_post = a post is empty or too long
exchange_batch_twice = a batch is there twice
exchange_uid_taken = it holds another batch under the uid {$uid}
