## The typing grid

typing_title = Type prices for {$date}
typing_market_title = {$market} prices for {$date}
typing_date = { $every ->
    [day] {$weekday} {$date}
    [week] week of {$date}
   *[month] {$month}
}
typing_progress = {$done} of {$count}
typing_column_product = Product
typing_column_unit = Unit
typing_column_last = Last
typing_column_price = Price
typing_another_product = (another product)
typing_as_new_product = {$name} (a new product)
typing_state_queried = sure?
typing_state_refused = refused
typing_state_failed = FAILED
typing_state_saved = saved
typing_state_removed = removed
typing_help = Type 45, 45,5 or 40-50, then Enter; Enter alone skips. A name goes to its row, and a date such as 2024-07-31 to that day. Esc leaves.
typing_help_last = That was the last. For any other product, type its name and its price. Esc leaves.
typing_help_queried = {$reason}. Enter saves it; or type it again.
typing_help_choice = Which product is "{$name}"? Move to it and press Enter; Esc drops the line.
typing_future_date = That date has not come yet.
typing_dropped = Dropped { $count ->
    [one] {$count} line
   *[other] {$count} lines
} that had not been saved.
typing_too_many_lines = That is too many lines to paste; save them as a file and import it.
typing_pasted = Took { $saved ->
    [one] {$saved} price
   *[other] {$saved} prices
}; {$queried} queried; 0 refused.
typing_pasted_with_mistakes = Took { $saved ->
    [one] {$saved} price
   *[other] {$saved} prices
}; {$queried} queried; {$refused} refused (line {$line}: {$mistake}).
typing_not_saved = Not saved: {$mistake}.

## Mistakes, and reasons for a query

typing_name_first = name the product before its price
typing_unknown_product = no product here is called "{$name}"
typing_could_be = "{$name}" is not an exact name; the nearest: {$candidates}
typing_not_a_price = {$text} is not a price; type one as 45, 45,5 or 40-50
typing_other_unit = this series is priced per {$unit}; for {$text}, type {$price}
typing_two_readings = {$text} can be read in two ways; leave out the thousands mark
typing_out_of_range = a price must be above zero, and of at most fifteen digits
typing_new_product = {$name} is new to this market
typing_wide_range = {$low} to {$high} is a very wide range
typing_far_from_last = {$price} is {$change} on the last price, {$last}
