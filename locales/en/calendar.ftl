list_next = {$first}, {$next}
list_last = {$first} and {$last}
sentence_next = {$first} {$next}

calendar_month_short = { $month ->
    [1] Jan
    [2] Feb
    [3] Mar
    [4] Apr
    [5] May
    [6] Jun
    [7] Jul
    [8] Aug
    [9] Sep
    [10] Oct
    [11] Nov
   *[12] Dec
}
calendar_month_name = { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
}
calendar_weekday = { $weekday ->
    [1] Mon
    [2] Tue
    [3] Wed
    [4] Thu
    [5] Fri
    [6] Sat
   *[7] Sun
}
calendar_date = {$day} {$month} {$year}
calendar_long_date = {$day} {$month} {$year}
calendar_day_and_month = {$day} {$month}
calendar_month = {$month} {$year}
calendar_long_month = {$month} {$year}
calendar_span = { $every ->
    [day] { $count ->
        [one] {$count} day
       *[other] {$count} days
    }
    [week] { $count ->
        [one] {$count} week
       *[other] {$count} weeks
    }
   *[month] { $count ->
        [one] {$count} month
       *[other] {$count} months
    }
}
calendar_frequency = { $every ->
    [day] daily
    [week] weekly
   *[month] monthly
}
