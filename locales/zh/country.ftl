series_no_match = 没有与“{$filter}”匹配的序列；最接近的是 {$nearest}
combined_all = 全部市场
combined_region = {$region}地区
combined_none = 没有品种在多个市场以同一环节和货币报价，因此没有综合价
combined_no_regions = 市场尚无所属地区；请重新导入带地区列的文件，或使用 `cropdesk place 市场 --region 名称`
terms_no_cpi = { $named ->
    [yes] 没有适用于 {$currency} 价格的 CPI；请用 `cropdesk import indicators 文件 --kind cpi --currency {$currency}` 添加
   *[no] 没有 CPI；请用 `cropdesk import indicators 文件 --kind cpi` 添加
}
terms_no_rate = { $named ->
    [yes] 没有 {$currency} 的汇率；请用 `cropdesk import indicators 文件 --kind rate --currency {$currency}` 添加
   *[no] 没有汇率；请用 `cropdesk import indicators 文件 --kind rate` 添加
}
terms_out_of_reach = CPI 或汇率未覆盖任何报价日期
family_several = “{$filter}”匹配多个品名，如 {$names}；请指明一个
family_unknown = 没有品类“{$name}”；`cropdesk family` 可列出全部
place_unknown = 没有市场“{$market}”；`cropdesk place` 可列出全部
place_several = 匹配多个市场，如{$markets}；请指明一个
place_column_latitude = 纬度
place_column_longitude = 经度
terms_real = 实际价格
terms_in_currency = 以 {$currency} 计
terms_base = 按“{$cpi}”折算为{$month}的价格。其后各月按前一年的平均涨幅推算。
terms_left_out = 部分序列未列入：{$reason}。
terms_currency_assumed = 价格未注明货币，按 {$currency} 处理。
terms_rate_carried = 汇率截至{$month}；其后的价格沿用最后一个汇率。
terms_ends_early = 最新的价格未列入：CPI 或汇率比它们早结束三个月以上。
country_all_markets = 全部市场
country_none_by_then = 截至该日，“{$filter}”没有价格
country_bad_unit = “{$unit}”不是可换算的重量或容量；请用 kg、quintal、tonne、lb、斤 或 L
country_span = { $months ->
    [1] 上月
    [12] 去年同期
   *[other] {$months}个月前
}
country_combined_price = {$place}：{$price}（{$when}），来自 {$markets} 个市场。
country_market_price = {$place}：{$price}（{$when}）。
country_month_mean = {$month}均价为 {$price}。
country_month_and_year = 环比 {$month}，同比 {$year}。
country_month_only = 环比 {$month}。
country_year_only = 同比 {$year}。
country_premium = { $unusual ->
    [yes] 当月均价较全部市场 {$now}，属异常：平时为 {$usual}。
   *[no] 当月均价较全部市场 {$now}，平时为 {$usual}。
}
country_absent = 未报价的市场按其与其他市场的惯常价差计入。
country_one_market = 目前只有一个市场报价。
country_extremes = 最贵的是{$dear}，{$high}；最便宜的是{$cheap}，{$low}。
country_unusual = { $count ->
    [0] 没有市场明显偏离其惯常价差。
   *[other] { $more ->
        [yes] {$count} 个市场明显偏离惯常价差，最突出的是{$markets}。
       *[no] 明显偏离惯常价差的市场：{$markets}。
    }
}
country_taken_in = {$family}包括{$products}。
country_kept_apart = {$parts}不同，从不合并计算。
country_currencies = 货币
country_units = 单位
country_levels = 环节
country_periods = 频率
country_nothing_to_compare = 没有品种有{$span}的价格可供比较。
country_one_move = {$product}较{$span} {$change}。
country_dearer = {$products} 个价格中有 {$dearer} 个高于{$span}。
country_range_of_moves = 涨跌幅从 {$rise}（{$highest}）到 {$fall}（{$lowest}）。
country_dear = 偏贵
country_cheap = 偏低
country_column_family = 品类
country_column_markets = 市场数
country_column_products = 品名
country_column_place = 地点
country_column_month = 环比
country_column_year = 同比
country_column_spread = 较全部
country_column_usual = 平时
country_column_note = 异常
country_column_quoted = 原报价
country_column_all = 全部
coverage_summary = { $every ->
    [week] {$when}这一周，{$expected} 个市场中有 {$reporting} 个报价；缺 {$missing} 个常报价格。
   *[other] {$when}，{$expected} 个市场中有 {$reporting} 个报价；缺 {$missing} 个常报价格。
}
coverage_silent = {$market}自{$last}以来未再报价。
coverage_complete = {$market}报齐了常报价格。
coverage_missing = {$market}漏报了{$products}。
coverage_none = 未报
coverage_column_quoted = 已报
coverage_column_expected = 应报
coverage_column_missing = 漏报
basket_unknown = 没有菜篮子“{$name}”；请用 `cropdesk basket {$name} 品名=数量...` 创建
basket_none = 尚无菜篮子。请用 `cropdesk basket 名称 品名=数量...` 创建。
basket_bad_item = 请写品名和大于零的数量，如 大蒜=1.5
basket_unknown_product = “{$product}”不是某一个品类或品名；`cropdesk family` 可列出全部
basket_nothing_in_common = 这些品种没有共同的环节和货币，或在指定环节没有报价
basket_removed = 已删除菜篮子“{$name}”。
basket_item = {$product} {$quantity} {$unit}
basket_contents = { $levelled ->
    [yes] “{$name}”含{$items}，按{$level}价计。
   *[no] “{$name}”含{$items}。
}
basket_cost = { $placed ->
    [yes] {$place}：按{$month}均价为 {$total}。
   *[no] 按{$month}均价为 {$total}。
}
basket_no_month = 没有哪个月各品种都有价格。
basket_rule = “补齐”的品种采用所在地区的价格，没有则用全部市场的价格。各地须自报至少一半品种。
basket_column_cost = 费用
basket_column_filled = 补齐
margin_none = {$product}在任何地方都没有同月、同单位、同货币的两个环节报价
margin_now = {$place}，{$month}：{$upper}价 {$high}，{$lower}价 {$low}，差价 {$margin}。
margin_usual = 此前三年平均为 {$usual}。
margin_column_from = 上游
margin_column_to = 下游
margin_column_margin = 差价
ratio_none = 两个序列没有共同的时段；可试 --every month
ratio_currencies = 两个序列的货币不同；请用 --in USD 统一
ratio_now = {$first}的价格是{$second}的 {$times} 倍（{$when}）。
ratio_column_first = 前者
ratio_column_second = 后者
ratio_column_ratio = 比价
country_title = 全国
country_against = 较{$span}
country_empty = 尚无品种在多个市场报价。请导入其他市场的价格，或把相同的品种归入一个品类：
coverage_title = 报价情况
coverage_legend = 数字为各市场已报价格占其常报价格的比例。
country_key_open = 依次展开地区、市场和走势图
    .short = 展开
country_key_products = 查看全国：各品种分地区涨跌
    .short = 全国
country_key_terms = 切换名义价格、实际价格或美元价格
    .short = 实际价
country_key_span = 与上月、三个月前或去年同期比较
    .short = 比较期
country_key_left = 显示左侧的地区
country_key_right = 显示右侧的地区
    .short = 地区
country_key_level = 切换环节、单位或货币
    .short = 环节
country_key_unit = 切换重量单位
    .short = 单位
country_key_coverage = 查看哪些市场已报价
    .short = 报价情况
every_day = 日
every_week = 周
every_month = 月
prices_column_mark = 标记
prices_mark_suspect = 存疑
prices_mark_excluded = 已剔除
prices_too_wide = {$count} 个序列各占一列，超出表格的容量（{$most}）；请用筛选条件减少序列
