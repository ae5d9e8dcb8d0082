## Keys: groups

groups_key_epochs = Show the epoch curves under the price
    .short = epochs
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
groups_key_groups = Show both groupings side by side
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
groups_key_basis = Group by measures or by epochs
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
