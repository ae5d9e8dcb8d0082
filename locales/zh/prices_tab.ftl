## The Prices tab

prices_column_series = 序列
prices_column_date = 日期
prices_column_price = 价格
prices_column_low = 最低
prices_column_high = 最高
prices_column_volume = 成交量
prices_column_change = 涨跌
prices_kept = 对比
prices_means = { $every ->
    [day] 日均价
    [week] 周均价
   *[month] 月均价
}
prices_when = （{$date}）
prices_period = { $every ->
    [day] {$date} {$weekday}
    [week] {$date}起一周
   *[month] {$month}
}
prices_on_averages = 均价：
prices_on_week = 周环比
prices_on_month = 月环比
prices_on_year = 同比
prices_extremes = 低 {$low} {$low_month} 高 {$high} {$high_month}
prices_range = 最低 {$low}，最高 {$high}
prices_volume = 成交量 {$volume}
prices_note = * {$date}，{$user}：{$text}
prices_suspect = ! 存疑，未计入：{$reason}
prices_excluded = x 已人工剔除
prices_latest_suspect = {$date}的 {$price} 存疑，未计入：{$reason}。按 f 更正或确认。
prices_divided = 币种或单位有变，{$date}之前的价格已除以 {$factor} 后绘出。
prices_multiplied = 币种或单位有变，{$date}之前的价格已乘以 {$factor} 后绘出。
prices_units_differ = 单位不同：各线表示较起点的涨跌幅。
prices_no_earlier_year = 往年同期都没有价格。
prices_against_usual = 现价 {$now}，较前 {$years} 年同期均价 {$usual} 变动 {$change}。
prices_years_band = 阴影为 {$first} 至 {$last} 年的最低到最高价。
prices_ask_note = {$date}的备注：
prices_fix_needs_quotes = 这些是均价。请按 p 切换到原始报价。
prices_too_many_compared = 一张图最多对比 {$most} 个序列。
prices_kept_on_chart = 已留在图上。移到另一个序列即可对比。

## Keys

prices_key_chart = 打开走势图
    .short = 走势图
prices_key_earlier = 光标前移
prices_key_later = 光标后移
    .short = 光标
prices_key_zoom_in = 放大
    .short = 放大
prices_key_zoom_out = 缩小
    .short = 缩小
prices_key_pan_back = 平移到更早的日期
    .short = 平移
prices_key_pan_on = 平移到更晚的日期
prices_key_every = 按日、周或月显示
    .short = 周期
prices_key_range = 显示或隐藏最低到最高价
    .short = 高低价
prices_key_compare = 把此序列留在图上对比
    .short = 对比
prices_key_compare_none = 停止对比
    .short = 清除
prices_key_years = 把今年与往年叠放
    .short = 历年
prices_key_quotes = 以表格显示报价
    .short = 表格
prices_key_markets = 比较各市场的该品种
    .short = 各市场
prices_key_type = 到今日页录入本市场的价格
prices_key_fix = 更正、剔除或确认这条报价
    .short = 更正
prices_key_note = 在光标处添加备注
