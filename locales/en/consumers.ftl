## Keys: consumers

consumers_key_profile = Show the segment's profile
    .short = more
consumers_key_set_role = Change this column's role
    .short = change
consumers_key_colour = Colour the map by segment, distance or a column
    .short = colour
consumers_key_left = Move left, or to the segment before
consumers_key_right = Move right, or to the next segment
    .short = move
consumers_key_cross_by = Cross with another column
    .short = by
consumers_key_channel_column = Choose the column that names the channel
    .short = by
consumers_key_map = Show the map
    .short = map
consumers_key_open = Open the segment as a finer map
    .short = open
consumers_key_members = View the members
    .short = members
consumers_key_lapsed = List the regular customers who have stopped coming
    .short = gone
consumers_key_roles = See and change the columns' roles
    .short = roles
consumers_key_predict = Predict a column
    .short = predict
consumers_key_income = Cross the answers with income
    .short = income
consumers_key_channels = Compare the sales channels
    .short = channel
consumers_key_table = Choose another table
    .short = table
consumers_key_evidence = Show the evidence for the segments
    .short = evidence
consumers_key_place = Place new consumers from a file
consumers_key_rename = Rename the segment
consumers_key_count = Choose how many segments
consumers_key_spread = Choose the spread factor
consumers_key_scale = Choose the scaling


## Questions

consumers_ask_colour = Colour the map by
consumers_ask_target = Predict which column
consumers_ask_by = Cross the answers with
consumers_ask_channel = Which column names the channel
consumers_ask_table = Table
consumers_ask_file = File of new consumers
consumers_ask_count = How many segments
consumers_ask_spread = Spread (higher grows more nodes)
consumers_ask_scale = Scale
consumers_ask_role = The role of {$column}
consumers_ask_name = Name (empty for the made one)
consumers_automatic = auto
consumers_role_automatic = auto: goes by the guess
consumers_role_choice = {$name}: {$meaning}
consumers_saved = Saved for everyone.
consumers_renamed = Renamed for everyone.
consumers_give_spread = it must be above 0 and below 1
consumers_give_form = write it as {$form}
consumers_too_deep = segments open at most {$most} deep
consumers_name_length = a name needs 1 to {$most} characters
consumers_name_taken = another segment has that name
consumers_nothing_to_name = the table has no segments to name
consumers_no_stdin = the console's input is the keyboard; name a file

## Importing

consumers_layout_keyed = a row for each consumer, known by {$key}
consumers_layout_purchases = a row for each purchase: {$roles}
consumers_skipped_line = skipped line {$line}: {$reason}
consumers_batch = batch {$batch}
consumers_dry_run = a dry run: nothing stored
consumers_unchanged = nothing changed
consumers_too_many_columns = the file has more than the limit of {$most} columns
consumers_too_many_cells = the table has more than the limit of {$most} cells
consumers_no_rows = the file has no rows under its header
consumers_no_header = no line names the columns, so they are numbered
consumers_no_row_read = no row could be read; line {$line}: {$reason}
consumers_strays = { $cells ->
    [one] {$column} has a word among its values: {$text} on line {$line}
   *[other] {$column} has words among its values: {$cells} cells, such as {$text} on line {$line}
}
consumers_id_repeats = {$column} cannot be the id: it has blanks or repeats; for purchases use --column customer=NAME
consumers_not_numbers = {$column} does not hold numbers
consumers_no_customer = no column names the customer; add --column customer=NAME
consumers_placed_without = placed without these columns, which the file lacks: {$columns}
consumers_added = { $purchases ->
    [yes] { $added ->
        [one] {$table}: 1 purchase added
       *[other] {$table}: {$added} purchases added
    }
   *[no] { $added ->
        [one] {$table}: 1 consumer added
       *[other] {$table}: {$added} consumers added
    }
}
consumers_added_changed = {$rows} changed
consumers_added_unchanged = {$rows} already there
consumers_added_skipped = {$rows} skipped
consumers_clash_no_purchases = there is a table "{$table}" of purchases already, and the file lacks their columns; give another with --name, or add --replace
consumers_clash_purchases = there is a table "{$table}" with a row for each consumer already, and the file holds purchases; give another with --name, or add --replace
consumers_clash_columns = there is a table "{$table}" already, and most of its columns differ from the file's; give another with --name, or add --replace
consumers_clash_ids = "{$key}" tells this table's consumers apart, and the file has a blank or repeated one
consumers_clash_alike = { $rows ->
    [one] "{$table}" has a row just like the file's one, and nothing says whether it is the same person. Add --all-new if it is someone else, or --skip-known if it is the same
   *[other] "{$table}" has rows just like {$alike} of the file's {$rows}, and nothing says whether they are the same people. Add --all-new if they are others, or --skip-known if they are the same
}

## Why there is no result

consumers_empty = There are no consumers yet. Import a survey or customer list with a row for each person, or purchases with a customer, a date, a product and perhaps an amount. The demo has a survey to try:
consumers_no_tables = the store has no consumers yet; add some with `cropdesk import consumers FILE`
consumers_no_table = no table is named "{$name}"; the nearest are {$nearest}
consumers_no_column = no column is named "{$name}"; the nearest are {$nearest}
consumers_no_segment = no segment is named "{$name}"; the nearest are {$nearest}
consumers_no_segment_number = there is no segment {$number}
consumers_too_few = a map needs {$needed} consumers, has {$consumers}
consumers_nothing_to_map = no column can shape a map: it needs numbers, categories or scales that vary
consumers_unfit_map = "{$column}" cannot shape a map: it reads as {$kind}
consumers_unfit_channel = "{$column}" cannot be a channel: it reads as {$kind}
consumers_unfit_cross = "{$column}" cannot be crossed: it reads as {$kind}
consumers_unfit_prediction = "{$column}" cannot be predicted: it reads as {$kind}
consumers_role_unfit = "{$column}" cannot have the role {$role}: it reads as {$kind}
consumers_too_many_answers = "{$column}" cannot be predicted: it has over {$most} answers
consumers_no_clues = no other column is on the map to predict "{$column}" from
consumers_too_few_to_predict = predicting needs {$needed} consumers with a value, has {$consumers}
consumers_no_fit = a model could not be fitted to these columns
consumers_no_channel = no column looks like a sales channel; name the one to go by (--channels COLUMN)
consumers_no_income = no column has the role of income; give one that role, or cross by another column (--by)
consumers_other_columns = the file has none of the map's columns, such as {$columns}
consumers_no_dated_purchases = finding lapsed customers takes a table of purchases with dates
consumers_nothing_to_cross = The table has no other column to cross.

## Columns

consumers_kind_number = number
consumers_kind_date = date
consumers_kind_yes_no = yes or no
consumers_kind_scale = worded scale
consumers_kind_bands = bands
consumers_kind_category = category
consumers_kind_identifier = identifier
consumers_kind_text = free text
consumers_kind_constant = constant
consumers_scale_robust = robust
consumers_scale_minmax = minmax
consumers_scale_standard = standard
consumers_scale_rank = rank
consumers_role_map = map
consumers_role_spending = spending
consumers_role_income = income
consumers_role_describe = describe
consumers_role_id = id
consumers_role_ignore = ignore
consumers_means_map = shapes the map
consumers_means_number = shapes the map as a plain number
consumers_means_category = shapes the map as unordered codes
consumers_means_spending = shapes the map and counts as spending
consumers_means_income = shapes the map and is the income
consumers_means_describe = only appears in the profiles
consumers_means_id = says who a row is
consumers_means_ignore = is left out
consumers_role_of = {$column} {$meaning}.
consumers_roles = Columns that shape the map: {$mapped} of {$columns}. One that goes with no other weighs less.
consumers_total_bought = Total bought
consumers_visits = Visits
consumers_days_away = Days since last visit
consumers_band_up_to = up to {$high}
consumers_band_between = {$low} to {$high}
consumers_band_over = over {$low}
consumers_yes = yes
consumers_no = no
consumers_chosen = chosen
consumers_guessed = guessed
consumers_highest = highest

## Names of segments

consumers_everyone = Everyone
consumers_segment = segment {$number}
consumers_mark_none = near the average
consumers_mark_big = big buyers
consumers_mark_light = light buyers
consumers_mark_frequent = come often
consumers_mark_occasional = come now and then
consumers_mark_lapsed = last came long ago
consumers_mark_recent = came lately
consumers_mark_higher_income = higher income
consumers_mark_lower_income = lower income
consumers_mark_older = older
consumers_mark_younger = younger
consumers_mark_buys = buy {$subjects}
consumers_mark_often = often {$subjects}
consumers_mark_answers = {$question}: {$answer}
consumers_mark_high = more {$subjects}
consumers_mark_low = lower {$subjects}
consumers_mark_later = later {$subjects}
consumers_mark_earlier = earlier {$subjects}

## Segments

consumers_remark = { $tables ->
    [one] {$consumers} consumers
   *[other] {$consumers} consumers, one of {$tables} tables (t)
}
consumers_verdict_distinct = {$consumers} consumers fall into {$segments} distinct segments.
consumers_verdict_gradual = No sharp segments: the {$consumers} consumers differ by degree, and these {$segments} are slices of one crowd.
consumers_verdict_forced = No real segments among the {$consumers} consumers. These {$segments} were asked for, and chance would give as good.
consumers_verdict_none = No real segments among the {$consumers} consumers: shuffling every column gives groups as good.
consumers_trust = They explain {$explained} of how consumers differ; slices of one smooth crowd would explain {$smooth}. Found again from resampled rows, they are {$stability} the same.
consumers_trust_none = Treat them as one market, or map fewer columns that belong together.
consumers_firm = firm
consumers_stable = stable
consumers_loose = loose
consumers_shaky = shaky
consumers_firmness = It is {$firmness}: found again from resampled rows, it is {$stability} the same people.
consumers_size = { $consumers ->
    [one] : 1 consumer, {$share} of all.
   *[other] : {$consumers} consumers, {$share} of all.
}
consumers_size_and_spending = { $consumers ->
    [one] : 1 consumer, {$share} of all and {$spending} of spending.
   *[other] : {$consumers} consumers, {$share} of all and {$spending} of spending.
}
consumers_highlight = {$label} {$value} (all: {$average})
consumers_quality = {$nodes} nodes, spread {$spread}, {$scale} scale. Quantisation error {$quantisation}, topographic error {$topographic}.
consumers_evidence_key = Real segments explain more than they would in one smooth crowd or with the columns shuffled, survive resampling (near 1), and have thin borders (well under 1).
consumers_more = {$count} more
consumers_note_mapped = Mapped: {$columns}.
consumers_note_spending = Spending is the sum of: {$columns}.
consumers_note_described = Described only: {$columns}.
consumers_note_left_out = Left out: {$columns}.
consumers_note_codes = Read as no answer: {$codes} in {$columns}.
consumers_note_unplaced = { $rows ->
    [one] Too blank to place: 1 row.
   *[other] Too blank to place: {$rows} rows.
}

## The map and its members

consumers_map_segments = Segments
consumers_map_distance = Distance to neighbours
consumers_map_crowding = Consumers per place
consumers_map_nobody = nobody
consumers_map_ridges = Ridges of long distance are where segments part.
consumers_map_help = Each place holds consumers who are alike, beside others like them.
consumers_map_here = { $consumers ->
    [one] At {$cursor} is 1 consumer of segment {$segment}.
   *[other] At {$cursor} are {$consumers} consumers of segment {$segment}.
}
consumers_map_mostly = Mostly {$answer}.
consumers_map_mean = {$column}: {$mean}.
consumers_members = { $count ->
    [one] : 1 member.
   *[other] : {$count} members.
}
consumers_newcomers = : {$count} of the file's {$all}, who are not stored.
consumers_members_key = E exports everyone with their segment. A ! marks someone unlike anyone else.

## Behaviour

consumers_model_average = average
consumers_model_commonest = commonest answer
consumers_model_map = map neighbours
consumers_model_linear = linear regression
consumers_model_logistic = logistic regression
consumers_model_trees = boosted trees
consumers_predicted_not = {$column} cannot be told from the other columns: no model beats the {$model} by more than chance.
consumers_predicted_answer = {$column} is told right for {$ours} of consumers by {$model}; always giving the commonest answer gets {$plain}.
consumers_predicted_amount = {$column} is told to within {$ours} on average by {$model}; always giving the average misses by {$plain}.
consumers_drivers = It leans most on {$columns}.
consumers_scoring = Scored on {$consumers} consumers, each by models that had not seen them.
consumers_skill = Skill is the share of the plain guess's squared error that a model removes.
consumers_link_none = none
consumers_link_slight = slight
consumers_link_clear = clear
consumers_link_strong = strong
consumers_cross = {$column} is "{$answer}" for {$high} where {$by} is "{$high_band}", and for {$low} where it is "{$low_band}": a {$link} link.
consumers_cross_none = {$column} has no clear link with {$by} ({$test}).
consumers_cross_test = Cramér's V {$strength}, p {$p}
consumers_cross_caution = A link is not a cause. {$test}.
consumers_told_answer = {$answer} (the share at the right)
consumers_basis_column = the column {$column}
consumers_basis_purchases = where each consumer buys most
consumers_basis_ratings = everyone's rating of each
consumers_channels_key = { $small ->
    [yes] By {$basis}. A * is the highest, beyond chance, of channels with {$fewest} or more. Scales run from 1.
   *[no] By {$basis}. A * is the highest, beyond chance. Scales run from 1.
}
consumers_channel_leads = {$channel} is highest on {$factors}.
consumers_channels_even = No channel leads on anything by more than chance would have it.
consumers_lapsed = { $count ->
    [one] 1 of {$regulars} regular customers has stopped coming.
   *[other] {$count} of {$regulars} regular customers have stopped coming.
}
consumers_lapsed_loss = { $priced ->
    [yes] They used to spend {$monthly} a month, {$share} of all the regulars' spending.
   *[no] They used to buy {$monthly} items a month, {$share} of all that the regulars buy.
}
consumers_lapsed_none = { $regulars ->
    [0] No customer has come often enough to be a regular.
    [one] The one regular customer has not stopped coming.
   *[other] None of the {$regulars} regular customers has stopped coming.
}
consumers_lapsed_rule = A regular came on {$visits} days or more. These have stayed away far longer than their own habit allows, up to {$date}.

## Headings

consumers_heading_here = Here
consumers_heading_answer = Answer
consumers_heading_link = Link
consumers_heading_drivers = It leans on
consumers_column_blank = {""}
consumers_column_table = table
consumers_column_imports = imports
consumers_column_segment = segment
consumers_column_segments = segments
consumers_column_size = size
consumers_column_spending = spend
consumers_column_stability = stability
consumers_column_firmness = holds
consumers_column_stands_out = stands out
consumers_column_column = column
consumers_column_answer = answer
consumers_column_answers = answers
consumers_column_consumers = consumers
consumers_column_reads = reads
consumers_column_difference = difference
consumers_column_role = role
consumers_column_set = set
consumers_column_mapped = mapped
consumers_column_weight = weight
consumers_column_blanks = blanks
consumers_column_node = node
consumers_column_distance = distance
consumers_column_explained = explained
consumers_column_one_crowd = one crowd
consumers_column_shuffled = shuffled
consumers_column_least_stable = least stable
consumers_column_border = border
consumers_column_row = row
consumers_column_unusual = unusual
consumers_column_predicted = predicted
consumers_column_probability = probability
consumers_column_mean_error = mean error
consumers_column_rms_error = RMS error
consumers_column_accuracy = right
consumers_column_auc = AUC
consumers_column_brier = Brier
consumers_column_skill = skill
consumers_column_by = by
consumers_column_band = band
consumers_column_strength = strength
consumers_column_p = p
consumers_column_factor = factor
consumers_column_channel = channel
consumers_column_customer = customer
consumers_column_monthly = spent a month
consumers_column_monthly_items = items a month
consumers_column_total = total
consumers_column_visits = visits
consumers_column_usual_gap = days apart
consumers_column_last = last came
consumers_column_days_away = days away
