## The typing grid

typing_title = 录入{$date}的价格
typing_market_title = {$market} {$date}的价格
typing_date = { $every ->
    [day] {$date}（{$weekday}）
    [week] {$date}这一周
   *[month] {$month}
}
typing_progress = 已录 {$done}/{$count}
typing_column_product = 品名
typing_column_unit = 单位
typing_column_last = 上次
typing_column_price = 价格
typing_another_product = （其他品名）
typing_as_new_product = {$name}（新品名）
typing_state_queried = 确定？
typing_state_refused = 未接受
typing_state_failed = 失败
typing_state_saved = 已保存
typing_state_removed = 已删除
typing_help = 输入 5.8、5-6 或“大蒜 5.8元/斤”后回车，直接回车则跳过。输入 2024-07-31 这样的日期可转到当天。按 Esc 离开。
typing_help_last = 已到最后一行。其他品种请输入品名和价格。按 Esc 离开。
typing_help_queried = {$reason}。回车保存，或重新输入。
typing_help_choice = “{$name}”是哪一个？移到该行后回车；按 Esc 放弃。
typing_future_date = 这一天还没到。
typing_dropped = 已放弃 {$count} 行未保存的内容。
typing_too_many_lines = 粘贴的行数太多；请存为文件后导入。
typing_pasted = 已录入 {$saved} 个价格，{$queried} 个待确认。
typing_pasted_with_mistakes = 已录入 {$saved} 个价格，{$queried} 个待确认，{$refused} 个未接受（第 {$line} 行：{$mistake}）。
typing_not_saved = 未保存：{$mistake}。

## Mistakes, and reasons for a query

typing_name_first = 请先写品名，再写价格
typing_unknown_product = 这里没有叫“{$name}”的品名
typing_could_be = “{$name}”不是确切的品名，最接近的有{$candidates}
typing_not_a_price = {$text}不是价格；请写成 5.8 或 5-6
typing_other_unit = 此序列按{$unit}计价，{$text}应输入 {$price}
typing_two_readings = {$text}有两种读法；请去掉千位分隔符
typing_out_of_range = 价格须大于零，且不超过十五位数
typing_new_product = {$name}是本市场的新品名
typing_wide_range = {$low} 到 {$high} 相差太大
typing_far_from_last = {$price} 较上次的 {$last} 变动 {$change}
