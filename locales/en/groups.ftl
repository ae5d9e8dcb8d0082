## Keys: groups

groups_key_epochs = Show how its behaviour has changed over time
    .short = history
groups_key_members = Show this group's series in the table
    .short = members
groups_key_open = Open this branch
    .short = open
groups_key_enlarge = Open this plot
    .short = enlarge
groups_key_zoom_in = Zoom in
    .short = in
groups_key_zoom_out = Zoom out
    .short = out
groups_key_earlier = Move back
groups_key_later = Move on
    .short = move
groups_key_measure = Show the next measure
    .short = measure
groups_key_together = Show which of this market's products move together
    .short = together
groups_key_leaders = Show which market leads this product's price
    .short = leaders
groups_key_groups = Show both groupings
    .short = groups
groups_key_tree = Show the family tree (dendrogram)
    .short = tree
groups_key_plot = Show the recurrence plot
    .short = plot
groups_key_gallery = Compare recurrence plots by eye
    .short = gallery
groups_key_table = Show the measures as a table
    .short = table
groups_key_diagnostics = Show the delay and dimension curves
    .short = diagnostics
groups_key_more = Cut into one more group
groups_key_fewer = Cut into one group fewer
groups_key_cut = Cut at a height, or at the knee
groups_key_basis = Group by the whole record, or by its stretches
groups_key_next_changed = Go to the next series that has just changed
groups_key_settings = Change a setting, for everyone on this store

## Settings

groups_setting_count = The number of groups; auto cuts at the knee
groups_setting_recipe = How series are grouped: balanced or paper
groups_setting_every = Bring all series to week or month
groups_setting_from = Leave out quotes before this date
groups_setting_delay = Quotes between a vector's prices
groups_setting_dimension = Prices in a vector
groups_setting_rate = The recurrence rate that sets each threshold
groups_setting_threshold = One threshold for all series, in price units
groups_setting_theiler = Leave out diagonals this near the main one
groups_setting_epoch = Quotes in an epoch
groups_give_whole = give a whole number from {$low} to {$high}
groups_give_distance = give a distance above 0
groups_give_rate = give a share from 0.001 to 0.5
groups_give_height = give a height of 0 or more
groups_ask_height = Cut at height (empty for automatic)
groups_cannot_cut = To cut the tree, {$error}.
groups_ask_setting = Change for everyone
groups_ask_value = {$name} (empty for {$default})
groups_setting_is = {$name} is now {$value}.

## Why a series is in no group

groups_too_coarse = is {$own}, so it has no {$wanted} prices
groups_too_long = has {$quotes} quotes, and the limit is {$most}
groups_too_short = needs {$needed} quotes, has {$quotes}
groups_too_gappy = needs {$needed} runs of {$length} quotes without a gap, has {$found}
groups_skipped = Skipped {$name}: {$reason}
groups_not_grouped = Not grouped: it {$reason}.
groups_none_yet = No series can be grouped yet. Import earlier prices on the Data tab (8) or from the shell:

## Groups

groups_jumpy = jumpy
groups_restless = restless
groups_changeable = changeable
groups_calm = calm
groups_steady = steady
groups_fixed = fixed
groups_fairly = fairly {$temper}
groups_very = very {$temper}
groups_range = {$low} to {$high}
groups_periods = { $every ->
    [day] { $one ->
        [yes] 1 market day
       *[no] {$count} market days
    }
    [week] { $one ->
        [yes] 1 week
       *[no] {$count} weeks
    }
   *[month] { $one ->
        [yes] 1 month
       *[no] {$count} months
    }
}
groups_name = {$temper}: holds for about {$hold}
groups_name_unnamed = holds for {$hold}
groups_name_never_still = {$temper}: never holds still
groups_name_over_epochs = { $spells ->
    [yes] {$temper} by spells: {$hold}
   *[no] {$temper} throughout: {$hold}
}
groups_by_measures = By whole record
groups_by_epochs = By stretches
groups_epoch_groups = By stretches of their records (epochs):
groups_found = { $series ->
    [0] No {$frequency} series is long enough to be taken in stretches.
    [one] One {$frequency} series, with none to compare it with.
   *[other] { $groups ->
        [one] {$series} {$frequency} series fall into 1 group.
       *[other] {$series} {$frequency} series fall into {$groups} groups.
    }
}
groups_changed = { $changed ->
    [one] 1 has just changed.
   *[other] {$changed} have just changed.
}
groups_agreement = Of the pairs that share a group, {$share} also share one by stretches; chance would give {$chance}.
groups_keys_to_cut = + and - cut into more or fewer; m turns to the other grouping.
groups_members = In group {$group}: {$names}.
groups_more = {$count} more
groups_mixed = mixed
groups_updating = updating
groups_tree_key = { $opened ->
    [yes] The sooner two join, the more alike. Esc goes back up.
   *[no] The sooner two join, the more alike. + and - move the dotted cut.
}
groups_tree_cut = cut {$height}

## One series

groups_about = {$name}: {$about}
groups_holds = The price holds for about {$hold}, to within {$band}.
groups_never_moved = The price has never moved.
groups_never_still = The price never holds still.
groups_alike = It behaves most like {$names}.
groups_record = { $gaps ->
    [0] From {$quotes} {$frequency} prices, {$first} to {$last}.
    [one] From {$quotes} {$frequency} prices, {$first} to {$last}, with 1 gap.
   *[other] From {$quotes} {$frequency} prices, {$first} to {$last}, with {$gaps} gaps.
}
groups_caution_short = Its record is short, so it may hold for longer than it seems to.
groups_caution_tied = Tied prices lift its recurrence rate to {$reached}, against the aim of {$aim}.
groups_caution_ranging = Its prices range {$ratio}-fold, so its cheap times pass for still ones.

## Changes of behaviour

groups_it = It
groups_turn = { $steadier ->
    [yes] turned steadier
   *[no] turned more restless
}
groups_evidence = { $any ->
    [yes] moved in {$moved} of {$out_of}; {$usually} was usual
   *[no] moved over {$size} in {$moved} of {$out_of}; {$usually} was usual
}
groups_change = {$name} {$turn} by {$date}: it {$evidence}.
groups_change_brief = {$turn}: {$evidence}
groups_no_change = No change of behaviour was marked up to here.
groups_none_changed = No series in the list has just changed.

## Epochs

groups_epoch = { $held ->
    [yes] From {$first} to {$last} it held for about {$hold}.
   *[no] From {$first} to {$last} it never held still.
}
groups_epoch_usual = { $same ->
    [yes] That is usual for it.
   *[no] It usually holds for {$usual}.
}
groups_no_epoch = Following it over time takes {$length} quotes, with long runs free of gaps.
groups_measure_tt = How long it holds (TT)
groups_measure_det = How far its paths repeat (DET)
groups_measure_lam = How often it holds (LAM)
groups_measure_l = How long its paths repeat (L)
groups_measure_rr = How often it returns (RR)
groups_measure_lmax = Its longest repeat (Lmax)
groups_measure_entropy = How varied its repeats are (entropy)
groups_measure_value = {$title}: {$value}
groups_measure_window = over the {$length} quotes to each date

## Plots

groups_remark_plot = recurrence plot
groups_plot_whole = The whole record. + zooms in.
groups_plot_zoomed = Zoomed {$times} times. Arrows move.
groups_plot_dot = { $quotes ->
    [one] A dot joins two dates on which the price was alike.
   *[other] A dot joins two dates from which the price ran alike for {$quotes} quotes.
}
groups_plot_blocks = Blocks: it held still.
groups_plot_diagonals = Diagonals: it took the same path again.
groups_plot_bands = Blank bands: unusual prices, or none.
groups_plot_figures = Of all pairs {$rate}% recur, and {$repeats} of those lie on diagonals.
groups_gallery_title = Recurrence plots, steadiest group first
groups_gallery_page = {$first}-{$last} of {$count}
groups_gallery_key = Blocks: held still. Diagonals: same path again. Dust: jumpy.

## Diagnostics

groups_remark_diagnostics = how it was measured
groups_delay_set = Delay {$delay}, as set.
groups_delay_minimum = Delay {$delay}, the first minimum of the curve below.
groups_delay_longest = Delay {$delay}, the longest that fits this record; the curve has no minimum before it.
groups_dimension_set = Dimension {$dimension}, as set.
groups_dimension_first = Dimension {$dimension}, the first at which no more than {$most} of neighbours are false.
groups_dimension_default = Dimension {$dimension}, by default, as none that fits brings false neighbours down to {$most}.
groups_threshold = { $set ->
    [yes] Threshold {$threshold} (as set) gives a recurrence rate of {$rate}% among {$vectors} vectors. Theiler window {$theiler}.
   *[no] Threshold {$threshold} (aiming at {$aim}%) gives a recurrence rate of {$rate}% among {$vectors} vectors. Theiler window {$theiler}.
}
groups_information = mutual information
groups_false_neighbours = false neighbours
groups_information_chart = Mutual information, by delay
groups_false_neighbours_chart = False neighbours, by dimension
groups_chosen = yes
groups_table_key = RR: how often a price returns. DET, L, Lmax: how far and how long its paths repeat. LAM, TT: how often and how long it holds still.

## Moving together

groups_together_title = What moves together
groups_moves_with = {$name} rises and falls most with {$partners}.
groups_moves_alone = {$name} moves with nothing else in its market, beyond chance.
groups_sets = { $sets ->
    [0] The {$series} series form no set that moves together.
    [one] Of {$series} series, {$within} form one set that moves together.
   *[other] Of {$series} series, {$within} fall into {$sets} sets that move together.
}
groups_set_members = Set {$set}: {$names}.
groups_together_too_few = { $every ->
    [month] This takes two series in one market, each with {$changes} changes from month to month. To compare markets, see the leaders.
    [day] This takes two series in one market, each with {$changes} changes from day to day. To compare markets, see the leaders.
   *[week] This takes two series in one market, each with {$changes} changes from week to week. To compare markets, see the leaders.
}
groups_too_few_changes = { $every ->
    [month] This series lacks the {$changes} recent changes from month to month that a comparison takes.
   *[week] This series lacks the {$changes} recent changes from week to week that a comparison takes.
}
groups_together_basis = { $every ->
    [day] By daily changes, {$first} to {$last}; a correlation of 1 is lockstep.
    [week] By weekly changes, {$first} to {$last}; a correlation of 1 is lockstep.
   *[month] By monthly changes, {$first} to {$last}; a correlation of 1 is lockstep.
}

## Headings

groups_heading_series = Series
groups_heading_group = Group
groups_heading_holds = Holds still for
groups_heading_size = Size
groups_heading_set = Set
groups_heading_partner = Moves with
groups_heading_correlation = Correlation
groups_column_group = group
groups_column_delay = delay
groups_column_dimension = dimension
groups_column_threshold = threshold
groups_column_rr = RR
groups_column_det = DET
groups_column_l = L
groups_column_lam = LAM
groups_column_tt = TT
groups_column_lmax = Lmax
groups_column_entropy = entropy
groups_column_group_name = group name
groups_column_epoch_group = group by stretches
groups_column_gaps = gaps
groups_column_changed = changed
groups_column_cautions = cautions
groups_column_by = grouping
groups_column_cut = cut
groups_column_evidence = evidence
groups_column_vectors = vectors
groups_column_curve = curve
groups_column_at = at
groups_column_chosen = chosen
groups_column_set = set
groups_column_partner = moves with
groups_column_correlation = correlation
groups_column_changes = changes
