list_next = {$first}、{$next}
list_last = {$first}和{$last}
sentence_next = {$first}{$next}

calendar_month_short = {$month}月
calendar_month_name = {$month}月
calendar_weekday = { $weekday ->
    [1] 周一
    [2] 周二
    [3] 周三
    [4] 周四
    [5] 周五
    [6] 周六
   *[7] 周日
}
calendar_date = {$year}年{$month}{$day}日
calendar_long_date = {$year}年{$month}{$day}日
calendar_day_and_month = {$month}{$day}日
calendar_month = {$year}年{$month}
calendar_long_month = {$year}年{$month}
calendar_span = { $every ->
    [day] {$count}天
    [week] {$count}周
   *[month] {$count}个月
}
calendar_frequency = { $every ->
    [day] 每日
    [week] 每周
   *[month] 每月
}
