## Why a line was skipped. Each follows "line 12: ".

import_skip_total = a total
import_skip_forecast = a forecast
import_skip_long_period = a figure for a quarter or a year
import_skip_hidden = a hidden row
import_skip_far_apart = far from another price of its series and day
import_skip_overflow = more cells than the header has; a delimiter inside a cell needs quotes
import_skip_no_product = no product
import_skip_long_name = the name { $name } is over the limit of { $limit } characters
import_skip_no_price = no price
import_skip_zero = zero is not a price
import_skip_negative = a price below zero
import_skip_too_large = too large for a price
import_skip_percentage = a percentage is not a price
import_skip_not_price = { $cell } is not a price
import_skip_other_unit = the price is per { $price } but the row's unit is { $row }
import_skip_not_number = { $cell } is not a number
import_skip_not_with_point = { $cell } is not a number in a column written with a decimal point
import_skip_not_with_comma = { $cell } is not a number in a column written with a decimal comma
import_skip_doubtful_mark = { $cell } could hold decimals or thousands, in a column that uses both marks
import_skip_backward_range = the range { $cell } runs backwards
import_skip_not_positive = an index or a rate must be above zero
import_skip_rate_of_change = a change in percent, not an index
import_skip_no_date = no date
import_skip_no_such_date = no such date
import_skip_not_date = { $cell } is not a date
import_skip_day_or_month = { $cell } could be day first or month first; add --date-order dmy or mdy
import_skip_january_or_october = { $cell } could be January, or October without its zero
import_skip_over_year_ahead = { $date } is more than a year ahead
import_skip_future = { $date } is in the future
import_skip_no_text = no text
import_skip_no_date_or_label = no date and no label
import_skip_not_label = the label { $cell } is not bullish, bearish or neutral
import_skip_not_count = { $cell } is not a count
import_skip_no_customer = it names no customer
import_skip_note = it is a note
import_skip_no_values = it holds no values
import_skip_preview = it is a preview or test of the survey
import_skip_under = { $reason } under { $column }

## A question: what is unclear, and then the flags that would settle it.

import_question = { $unclear }; add { $hints }
import_hint_or = { $first }, or { $next }
import_on_line = line { $line }: { $text }
import_and_more = { $named } and { $more } more
import_ask_date_order = the date { $cell } can be read in more than one way
import_ask_day_or_year = { $cell } could be a month of a year or a day with no year
import_ask_date_without_year = the date { $cell } has no year
import_ask_against_order = { $cell } does not fit the order { $order }
import_ask_mixed_orders = the dates are not all in one order: most fit { $order } but { $cell } does not
import_ask_swapped_dates = a spreadsheet seems to have swapped day and month in the dates up to the 12th, and left the others as text
import_ask_no_dates = no column holds dates among { $columns }
import_ask_not_dates = { $cell } in { $column } is not a date
import_ask_two_dates = the title says { $title } and the file's name { $name }
import_ask_no_year = no column gives the year
import_ask_no_month = the columns seem to be the days of one month
import_ask_over_new_year = the months run over New Year and no column gives the year
import_ask_yearly = the figures are dated by year alone, and a series is daily, weekly or monthly
import_ask_crop_years = the file has crop years in { $columns } and does not show the month in which they begin; give it a column of calendar years
import_ask_weeks_of_months = weeks counted within a month have no set dates; give the file a column of dates
import_ask_undated = the numbers under { $columns } stand among dated ones, but the header cannot be read as a date
import_ask_same_date = the columns { $columns } would give one series two prices for the same date
import_ask_decimal = { $cell } could hold decimals or thousands
import_ask_no_product = nothing names the product
import_ask_what_is_across = it is not clear whether { $columns } are products or markets
import_ask_no_numbers = no column holds numbers that could be prices; the columns are { $columns }
import_ask_which_prices = it is not clear which numbers are prices among { $columns }
import_ask_swapped_headers = in most rows the low, the price and the high are out of order, so the headers seem swapped
import_ask_prices_left_out = the numbers under { $columns } look like prices too, and would be left out
import_ask_parted = lines { $one } and { $other } would be averaged into one price, but { $column } is { $first } in one and { $second } in the other
import_ask_far_apart = lines { $one } and { $other } give one series { $low } and { $high } on the same day, too far apart to average, and nothing tells them apart
import_ask_hidden_row = this row is hidden, and would be averaged with line { $shown }
import_ask_side_by_side = two tables stand side by side; put one under the other
import_ask_second_table = a second table with other columns begins; save it as a file of its own
import_ask_which_text = it is not clear which column holds the text among { $columns }
import_ask_no_dates_or_labels = no column holds dates or labels among { $columns } (`cropdesk sentiment label` scores texts without storing them)
import_ask_no_figures = no column holds figures among { $columns }
import_ask_two_figures = lines { $one } and { $other } give { $name } two figures for the same date
import_ask_which_currency = nothing says which currency's rate to the dollar this is
import_ask_which_source = the file has the columns of a saved source, but its name does not say that it is one
import_hint_reading = { $flags } for { $reading }
import_hint_order_that_fits = { $flags }, which skips the dates that do not fit it
import_hint_swap_back = { $flags } to swap them back
import_hint_number_is_year = { $flags } if the number is the year
import_hint_last_date = { $flags } with the file's last date
import_hint_day_in_month = { $flags } with any day of that month
import_hint_day_in_year = { $flags } with any day of that year
import_hint_date_of_file = { $flags } if every row is of that day
import_hint_products_across = { $flags } if each column is a product
import_hint_markets_across = { $flags } if each column is a market
import_hint_roles = { $count ->
        [one] { $flags } if that is what it holds
       *[other] { $flags } if that is what they hold
    }
import_hint_each_column = { $flags } for each column that holds them
import_hint_column = { $flags } if a column holds it
import_hint_keep_apart = { $flags } to keep them apart
import_hint_average_across = { $flags } only if they are prices of the same thing
import_hint_leave_out = { $count ->
        [one] { $flags } to leave it out
       *[other] { $flags } to leave them out
    }
import_hint_skip_far_apart = { $flags } to leave such days out
import_hint_skip_hidden = { $flags } to leave hidden rows out
import_hint_read_hidden = { $flags } if they count like the others
import_hint_sheet = { $flags } to read that sheet instead
import_hint_source = { $flags } if it is from that source

## Files that cannot be read. Each follows the file's name.

import_standard_input = standard input
import_cannot_open = cannot open the file
import_is_folder = this is a folder; name the files in it
import_no_temporary_file = cannot make a temporary file
import_cannot_unpack = cannot unpack the file
import_zip_damaged = the workbook or zip file is damaged or cut short
import_zip_of_many = the zip file holds { $count } files; unpack it and name them
import_is_pdf = this is a PDF; save its table as CSV or a workbook
import_not_a_table = this is not a table: it is neither text nor a workbook
import_no_table = the file holds no table
import_empty = the file is empty
import_no_rows = the file has a header and no rows
import_workbook_damaged = the workbook is damaged, cut short or locked with a password
import_json_damaged = cannot read the JSON
import_json_line = line { $line } is not one whole JSON record
import_feed_damaged = the feed is damaged
import_page_cut_short = the page ends in the middle of a table, so it was cut short
import_quote_never_closed = line { $line } opens a quotation mark that is never closed
import_quote_not_closed = line { $line }: the quotation mark before { $cell } is not closed on its line
import_no_price = no row holds a price
import_no_readable_price = no row holds a price that can be read; line { $line }: { $reason }
import_no_figure = no row holds a figure
import_no_readable_figure = no row holds a figure that can be read; line { $line }: { $reason }
import_open_labels = the labels in { $column } include { $code }, so their meaning is open; write them as bullish, bearish and neutral, or as 1, -1 and 0
import_limit_file = the file is over the limit of { $limit } MB; split it into smaller files
import_limit_document = a workbook, a page or JSON is over the limit of { $limit } MB; split it, or save it as CSV
import_limit_unpacked = its unpacked size is over the limit of { $limit } MB; split it into smaller files
import_limit_text_run = a run of text in the page is over the limit of { $limit } MB
import_limit_cells = the file has more than the limit of { $limit } cells; save it as CSV
import_limit_tables = the file has more than the limit of { $limit } tables
import_limit_columns = line { $line } has more than the limit of { $limit } columns
import_limit_cell = line { $line } has a cell longer than the limit of { $limit } kB
import_limit_line = line { $line } is longer than the limit of { $limit } MB, or opens a quotation mark that is never closed
import_limit_series = the file names more than the limit of { $limit } series; check the columns' roles

## Answers that cannot be right.

import_which_kind = nothing says what the figures are; add --kind cpi, rate, weather or other
import_unknown_encoding = { $name } is not a known encoding; try utf-8, gbk, big5, euc-kr or windows-1252
import_no_such_sheet = there is no sheet { $name }; the sheets are { $sheets }
import_no_such_column = there is no column { $name }; the columns are { $columns }
import_no_such_role = { $name } is not a role for --column; choose from { $roles }
import_no_such_header_line = --header-line { $line }: that line is blank or not near the top
import_two_roles = --column gives { $column } two roles
import_bad_delimiter = give one ASCII character, or "tab"
import_bad_column = write ROLE=NAME, such as price=Modal or date=3

## What an import understood, assumed and left out.

import_format_workbook = workbook
import_format_tabs = tab-separated, { $encoding }
import_format_delimited = CSV with { $delimiter }, { $encoding }
import_sample_roles = Columns read: { $roles }.
import_sample_quote = Line { $line } reads as { $series }; { $date }; { $amount }.
import_sample_range = Line { $line } reads as { $series }; { $date }; { $amount } ({ $low } to { $high }).
import_sample_indicator = { $name }: { $count } { $every ->
        [week] weekly
        [month] monthly
       *[day] daily
    } { $count ->
        [one] figure
       *[other] figures
    } from { $first } to { $last }, ending at { $value }.
import_sample_more_indicators = There { $count ->
        [one] is 1 more indicator
       *[other] are { $count } more indicators
    }.
import_note_own_dates = The file has its own dates, so --date only completes those that lack a year.
import_note_other_dates = Dates are from { $column }; for the other column add { $flag }.
import_note_crop_year = The months from January on are taken to be of the following year.
import_note_period = Every row is taken to be of { $period }.
import_note_date_in_title = The date, { $date }, is from the title.
import_note_date_in_name = The date, { $date }, is from the file's name.
import_note_product_column = Products are read from { $column }.
import_note_product_in_title = The product, { $product }, is from the title; --product gives another.
import_note_flag_unused = The { $flag } is read from { $columns }; --{ $flag } fills only its empty cells.
import_note_blocks = The blocks repeat each other's names, so each block's heading is part of its series.
import_note_carried = Empty cells and dittos in { $columns } repeat the one above.
import_note_unread = Not read: { $columns }.
import_note_other_sheets = Only the sheet { $read } was read. Use --sheet for { $others }.
import_note_averaged_across = Rows of one series and day that differ in { $column } are averaged; to keep them apart add { $flags }.
import_note_far_apart = { $count ->
        [one] One quote is the mean of rows that lie far apart, on lines { $one } and { $other }; --repeats skip leaves it out.
       *[other] { $count } quotes are means of rows that lie far apart, as on lines { $one } and { $other }; --repeats skip leaves them out.
    }
import_note_hidden = { $count ->
        [one] One hidden row was read; --hidden skip leaves it out.
       *[other] { $count } hidden rows were read; --hidden skip leaves them out.
    }
import_note_rate = The dollar prices in { $column } give the exchange rate of { $currency }.
import_note_flat_rate = The dollar prices in { $column } use one rate for every year, so no exchange rate of { $currency } is taken from them.
import_note_cross_rates = The file's rates are to a third currency, so each is divided by its rate for USD.
import_note_name_base = If you name that currency with --currency, it gets a rate too.
import_note_dollar_only = The file gives what each currency costs in { $currency }, so only the dollar's rate is kept.
import_note_feed = Read as a feed. Each post has the date that the feed writes.
import_note_zero_is_bearish = The labels are 0 and 1 only, so 0 was read as bearish.
import_note_cells_left_out = { $count ->
        [one] 1 cell was left out of a post that was kept, on line { $line }: { $reason }.
       *[other] { $count } cells were left out of posts that were kept, as on line { $line }: { $reason }.
    }
import_note_undated_posts = { $count ->
        [one] 1 post had no date; --date gives it one.
       *[other] { $count } posts had no date; --date gives them one.
    }

## Saved answers.

import_source_damaged = the saved { $name } is damaged
import_no_such_source = there is no saved source { $name }; `cropdesk sources` lists them
import_source_name_length = a source needs a name of at most { $limit } characters
import_source_saved = Saved as { $name }: a file with these columns needs no flags.
import_source_saved_by_name = Saved as { $name }: a file with these columns and this name, whatever its date, needs no flags.
import_source_forgotten = Forgot the answers for { $name }.
import_source_recalled = Read with the answers saved for { $name }: { $flags }
import_no_sources = No answers are saved yet. Add --save NAME to an import.
import_column_answers = answers

## The commands.

import_done = { $file }: { $summary }
import_done_as_batch = { $file }: { $summary } (batch { $batch })
import_done_dry = { $file }: { $summary } (dry run: nothing was changed)
import_some_failed = { $failed } of { $count } files could not be imported
import_skipped_lines = lines { $lines }: { $reason }
import_other_reasons = { $count ->
        [one] and 1 other reason
       *[other] and { $count } other reasons
    }
import_skipped_are_listed = `cropdesk batches { $batch }` lists the skipped rows.
import_watch_with_date = --date would give every day's file the same date
import_watch_current = Everything is up to date.
import_watching = Watching { $folder }. Ctrl-C stops.
import_column_file = file
import_column_batch = batch
import_column_added = added
import_column_unchanged = unchanged
import_column_corrected = corrected
import_column_skipped = skipped
import_column_suspect = suspect
import_column_summary = summary

## The Data tab's choice of a file, and its preview.

import_files_heading = Choose a file to preview
import_files_order = newest first
import_files_empty = This folder is empty.
import_files_cannot_list = cannot list { $folder }
import_column_size = kB
import_column_changed = changed
import_column_header = column
import_column_role = read as
import_column_cells = first cells
import_column_line = line
import_column_skipped_because = skipped because
import_kind_prices = prices
import_kind_posts = posts
import_kind_consumers = consumers
import_kind_indicators = indicators
import_your_answers = Your answers: { $flags }
import_ready = Ready.
import_would_give = Importing would give { $summary }.
import_not_yet = Not yet:
import_how_to_answer = Press a to answer, or Enter to give a column its role.
import_cannot_yet = The file cannot be read yet: see the message above.
import_nothing_skipped = No row is skipped.
import_no_quotes = There are no quotes to show.
import_prompt_source = Name this source:
import_prompt_role = This column holds:
import_prompt_answer = Answer:
import_prompt_column = Which column?
import_automatic = automatic
import_no = no
import_yes = yes
import_flag_product = The product, for a file that names none
import_flag_variety = The variety or grade
import_flag_market = The market
import_flag_region = The market's region
import_flag_level = The trade level, such as wholesale or retail
import_flag_unit = What a price buys, such as kg
import_flag_currency = The currency
import_flag_every = What one quote covers: day, week or month
import_flag_date = The date of every row, for a file that gives none
import_flag_date_order = The order of a date's parts
import_flag_decimal = The decimal mark
import_flag_across = Whether the headers name products, markets or varieties
import_flag_repeats = What to do with rows of one series and day
import_flag_hidden = What to do with hidden rows
import_flag_sheet = The sheet or table to read
import_flag_header_line = The line that names the columns; 0 if none does
import_flag_encoding = The text encoding, such as gbk or windows-1252
import_flag_delimiter = The character between cells, or "tab"
import_flag_kind = What the file holds
import_flag_source = The saved source whose answers to use
import_flag_correct = Whether the file corrects stored prices, however many
