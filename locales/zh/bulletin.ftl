## Figures and names

bulletin_decimal_mark = .
bulletin_thousands_mark = ,
bulletin_percent_sign = %
bulletin_per = {$currency}/{$pack}
bulletin_priced = {$price} {$unit}
bulletin_with_remark = {$text}（{$remark}）
bulletin_retail = 零售
bulletin_wholesale = 批发
bulletin_at_level = {$product}（{$level}）
bulletin_in_place = {$place}的{$product}
bulletin_and_more = {$names}及其他{$count}个
bulletin_parted = {$first}；{$next}
bulletin_week_mean = 周均价
bulletin_estimated = { $single ->
    [yes] 推算值；报价{$low}
   *[no] 推算值；报价{$low}至{$high}
}
bulletin_unconfirmed = 待确认
bulletin_later_unconfirmed = 其后一笔报价待确认
bulletin_simulated_remark = 模拟
phase_normal = 正常
phase_stress = 紧张
phase_alert = 警戒
phase_crisis = 危机
phase_moderately_high = 偏高
phase_abnormally_high = 异常偏高

## Periods and changes

bulletin_title = 市场价格简报
bulletin_title_and_period = {$title}，{$period}
bulletin_week = {$first}至{$last}
bulletin_week_of = {$first}当周
bulletin_month_so_far = {$month}（截至{$last}）
bulletin_one_period = { $every ->
    [day] 一天
    [week] 一周
   *[month] 一个月
}
bulletin_in_span = {$span}内
bulletin_signed_change_in = {$span}内{$change}
bulletin_change_on = { $span ->
    [day] 日环比
    [week] 周环比
    [month] 月环比
   *[year] 同比
}{ $way ->
    [up] 上涨{$size}
    [down] 下跌{$size}
   *[level] 持平
}
bulletin_change_in = { $way ->
    [up] {$span}内上涨{$size}
    [down] {$span}内下跌{$size}
   *[level] {$span}内持平
}
bulletin_against_average = { $way ->
    [up] 比五年同期均价高{$size}
    [down] 比五年同期均价低{$size}
   *[level] 与五年同期均价持平
}
bulletin_against_short_average = { $way ->
    [up] 比近五年中{$years}年的同期均价高{$size}
    [down] 比近五年中{$years}年的同期均价低{$size}
   *[level] 与近五年中{$years}年的同期均价持平
}
bulletin_of_years = 仅{$years}年

## Sentences

bulletin_simulated = 模拟数据：并非真实价格。
bulletin_summary = {$count}种主要产品的价格平均{$changes}。
bulletin_month_mean = 当月均价{$changes}。
bulletin_after_inflation = 扣除通胀后，{$changes}。
bulletin_price = {$name}：{$price}。
bulletin_price_and_changes = {$name}：{$price}，{$changes}。
bulletin_place_and_price = {$place} {$price}
bulletin_across_markets = {$count}个市场综合价{$price}
bulletin_moved = { $up ->
    [yes] {$name}{$span}内上涨{$size}，至{$price}
   *[no] {$name}{$span}内下跌{$size}，至{$price}
}{ $across ->
    [0] 。
   *[other] （{$across}个市场综合价）。
}
bulletin_widespread = { $up ->
    [yes] 有{$count}个市场涨幅达10%以上。
   *[no] 有{$count}个市场跌幅达10%以上。
}
bulletin_limit = { $floor ->
    [yes] {$name}报{$price}，低于下限{$limit}。
   *[no] {$name}报{$price}，高于上限{$limit}。
}
bulletin_unquoted = {$name}自{$last}后再无报价，而市场照常交易。
bulletin_phases_of_markets = { $crisis ->
    [0] 可评级的{$scored}个市场均无食品价格达到危机级（ALPS）
   *[other] 可评级的{$scored}个市场中，{$crisis}个至少有一种食品价格达到危机级（ALPS）
}{ $alert ->
    [0] 。
   *[other] ；{$alert}个最高为警戒级。
}
bulletin_phases_of_prices = 可评级的{$scored}项食品价格中，{$crisis}项为危机级（ALPS），{$alert}项为警戒级。
bulletin_phases_real = 扣除通胀后，危机级为{$crisis}，警戒级为{$alert}。
bulletin_phases_real_markets = 扣除通胀后，有危机级价格的市场为{$crisis}个，最高为警戒级的为{$alert}个。
bulletin_unscored_markets = 其余{$count}个市场的记录太短。
bulletin_markets_in_crisis = { $real ->
    [yes] 扣除通胀后危机级价格最多的市场：{$names}。
   *[no] 危机级价格最多的市场：{$names}。
}
bulletin_in_phase = { $real ->
    [yes] 扣除通胀后为{$phase}级：{$names}。
   *[no] {$phase}级：{$names}。
}
bulletin_no_alps = 各市场的记录都不足以评定警戒和危机级别（ALPS）：需三年数据，且70%的月份有价格。
bulletin_unusual_intro = 以下价格与其他市场偏离最大，且不能用通胀解释：
bulletin_unusual = {$name}：{$price}，较全部市场{$now}，通常为{$usual}。
bulletin_cpi = 通胀按“{$cpi}”计算，该指数截至{$month}。其后各月按前一年的平均涨幅推算。
bulletin_in_real_terms = 所有价格均为实际价格：按“{$cpi}”折算为{$month}的价格。
bulletin_thin = 本期{$markets}个市场中只有{$reporting}个报价。
bulletin_thin_regions = 它们都在{$regions}。
bulletin_no_skill = 对于{$names}，尚无证据表明以往的预测优于“价格不变”。
bulletin_outlook = {$name}：{$month}约为{$price}，有80%的概率在{$low}至{$high}之间。
bulletin_covers = 涵盖{$prices}项价格。
bulletin_covers_market = 涵盖{$market}的{$prices}项价格。
bulletin_covers_markets = 涵盖{$markets}个市场的{$prices}项价格，其中{$reporting}个市场{ $every ->
    [day] 当日
    [week] 当周
   *[month] 当月
}有报价。
bulletin_current = { $older ->
    [0] 全部
   *[other] {$current}项
}为{ $every ->
    [day] 当日
    [week] 当周
   *[month] 当月
}价格{ $older ->
    [0] 。
   *[other] ；{$older}项较早，已注明日期。
}
bulletin_left_out = 因无近期价格而未列入：{$count}项。
bulletin_doubts = 待确认而暂未采用的较新报价：{$count}笔。
bulletin_silent_regions = {$regions}近期没有报价。
bulletin_late = 迟报：{$markets}。

## Headings and keys

bulletin_heading_headlines = 要点
bulletin_heading_comment = 分析师点评
bulletin_heading_main = 主要产品
bulletin_heading_regions = 分地区
bulletin_heading_phases = 异常价格
bulletin_heading_baskets = 菜篮子
bulletin_heading_outlook = 展望
bulletin_heading_coverage = 覆盖情况
bulletin_heading_annex = 附表：全部价格
bulletin_changes_key = { $every ->
    [day] 周环比为最近7天与此前7天相比。其余为本月至今的均价与上月、上年同月及五年同期均价相比。
    [week] 价格为周均价。周环比以外的变动，为本月至今的均价与上月、上年同月及五年同期均价相比。
   *[month] 价格为月均价。五年同期均价为此前五年同一月份的平均。
}
bulletin_combined_key = 综合价已计入未报价的市场和品种，因此可能落在本期各项报价之外。
bulletin_brief_key = 价格旁的变动是与{ $every ->
    [day] 前一天
    [week] 前一周
   *[month] 前一月
}相比，另有注明的除外。较早的价格注有日期。
bulletin_alps_key = ALPS是世界粮食计划署的价格飙升预警，衡量月均价高出其自身趋势和季节水平的程度：高出一个标准差为警戒，两个为危机。它需要三年的价格，且并不衡量粮食安全状况。
bulletin_alps_nominal = 这些价格未扣除通胀；通胀加快时，级别会随之升高。
bulletin_outlook_key = 预测值为月均价。实际价格十次中约有八次落在其下方的区间内。
bulletin_outlook_caution = 预测仅依据以往数据，并不知道今后的收成、天气和政策。
bulletin_band = {$low}至{$high}
bulletin_legend_range = {$first}–{$last}年区间
bulletin_legend_mean = 均值
bulletin_legend_outlook = 预测
bulletin_column_product = 品名
bulletin_column_market = 市场
bulletin_column_region = 地区
bulletin_column_price = 价格
bulletin_column_now = 当前
bulletin_column_on = { $span ->
    [day] 日环比
    [week] 周环比
    [month] 月环比
   *[year] 同比
}
bulletin_column_average = 比五年同期
bulletin_column_real = 扣除通胀
bulletin_column_markets = 市场数
bulletin_column_scored = 可评级市场
bulletin_column_alps = ALPS

## Text messages

bulletin_sms = { $simulated ->
    [yes] 模拟{$name}
   *[no] {$name}
} {$date}：{$price}
bulletin_sms_range = 区间{$low}-{$high}
bulletin_sms_mean_change = { $span ->
    [month] 月均价环比
   *[year] 月均价同比
}{$change}
bulletin_sms_change = { $span ->
    [day] 日
    [week] 周
    [month] 月
   *[year] 年
}{$change}

## The workbook

bulletin_sheet_prices = 价格
bulletin_sheet_country = 全部市场
bulletin_sheet_regions = 地区
bulletin_sheet_outlook = 展望
bulletin_sheet_seasons = 季节对比
bulletin_sheet_headlines = 要点
bulletin_sheet_about = 说明
bulletin_field_day = 比上次%
bulletin_field_week = 周环比%
bulletin_field_month = 月环比%
bulletin_field_year = 同比%
bulletin_field_five_years = 比五年同期%
bulletin_field_alps = ALPS级别
bulletin_field_ifpa = IFPA级别
bulletin_field_remark = 备注
bulletin_field_previous = 上次日期
bulletin_field_real_year = 实际同比%
bulletin_field_real_five_years = 实际比五年同期%
bulletin_field_real_alps = 实际ALPS级别
bulletin_field_family = 品类
bulletin_field_pack = 规格
bulletin_field_markets = 市场数
bulletin_field_what = 内容
bulletin_field_alert = 提醒
bulletin_field_low80 = 80%下限
bulletin_field_high80 = 80%上限
bulletin_field_last_year = 上年
bulletin_field_five_year_low = 五年最低
bulletin_field_five_year_mean = 五年均值
bulletin_field_five_year_high = 五年最高
