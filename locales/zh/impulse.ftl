## Findings

impulse_title = {$every ->
    [week] {$subjects}，按周
   *[month] {$subjects}，按月
}
impulse_the_price = 价格
impulse_a_price = 价格
impulse_same_period = {$every ->
    [week] 当周
   *[month] 当月
}
impulse_next_period = {$every ->
    [week] 下周
   *[month] 下月
}
impulse_within = {$span}后
impulse_follows = {$higher ->
    [yes] {$cause}出现一次常见幅度的上升后，{$subject}{$when}高 {$mean}%（{$low} 至 {$high}）。
   *[no] {$cause}出现一次常见幅度的上升后，{$subject}{$when}低 {$mean}%（{$low} 至 {$high}）。
}
impulse_carried = 这主要源于它自己当期的涨跌。
impulse_since = {$first}以来
impulse_until = {$last}以前
impulse_between = {$first}至{$last}
impulse_holds = {$dates}如此。
impulse_holds_only = 仅{$dates}如此。
impulse_before = {$higher ->
    [yes] {$dates}则是高 {$mean}%（{$low} 至 {$high}）。
   *[no] {$dates}则是低 {$mean}%（{$low} 至 {$high}）。
}
impulse_unclear = {$every ->
    [week] {$cause}上升对下周的{$subject}没有明确影响（{$low} 至 {$high}）。
   *[month] {$cause}上升对下月的{$subject}没有明确影响（{$low} 至 {$high}）。
}
impulse_summary = {$chosen ->
    [yes] 在所选日期出现一次常见幅度的上升，若干期后当期的价格涨跌：
   *[no] 在涨价最猛的三期出现一次常见幅度的上升，若干期后当期的价格涨跌：
}
impulse_rise_percent = {$name}常见的升幅为 {$size}。
impulse_rise_rate = {$name}常见的升幅为 {$size}，即本币贬值。
impulse_rise_amount = {$name}常见的升幅为当期均值多 {$size}。

## How far to trust them

impulse_season_removed = 依据{$first}至{$last}共 {$span}，已剔除季节因素。
impulse_season_absent = 依据{$first}至{$last}共 {$span}，未见季节规律。
impulse_season_kept = 依据{$first}至{$last}共 {$span}。未剔除季节因素，它可能被误当作影响。
impulse_season_unknown = 依据{$first}至{$last}共 {$span}：太短，无法剔除季节因素，它可能被误当作影响。
impulse_with_levels = 已考虑价格向常态或共同水平的回归。
impulse_not_cause = 各区间同时成立的把握为 95%。先后相随不等于因果。
impulse_rough = 估计尚未稳定，只能作粗略参考。
impulse_wandering = {$names}的缓慢漂移可能造成误导。

## Charts

impulse_compare_with = 将{$series}与哪一项对比
impulse_chart_lag = {$shock}上升 {$span}后{$response}的涨跌
impulse_chart_lags = {$shock}上升后{$response}的涨跌
impulse_chart_rises = 涨价最猛的三期之后，{$response}逐期的涨跌
impulse_chart_date = {$date}上升之后，{$response}逐期的涨跌

## Why there is no result

impulse_unpriced = 这些帖子没有对应的价格序列。请导入其价格，或加上 --product 和品名重新导入帖子。
impulse_choose_other = {$reason}。可用 --posts 选择话题，或用 --with 选择其他序列或指标
impulse_choose_prior = 请选择 learned 或 paper
impulse_too_many = --with 最多可用 {$most} 次
impulse_named_twice = “{$name}”出现了两次
impulse_several_indicators = “{$filter}”匹配多个指标：{$names}；请指定一个
impulse_indicator_gone = 该指标已不存在
impulse_too_coarse = “{$name}”是{$own}数据，没有{$wanted}的变化
impulse_nothing_in_common = 这些数据没有共同的连续时段
impulse_too_short = {$of_posts ->
    [yes] 需要 {$needs}同时有帖子和价格，现有 {$has}
   *[no] 需要 {$needs}各序列都有数据，现有 {$has}
}{$advice ->
    [lags] ；可减少滞后期
    [week] ；可改为按周
   *[none] {""}
}
impulse_constant = {$name}每期都一样，无从判断它之后会怎样
impulse_collinear = 有一个序列与另一个重复，或只随季节变化，无法分清各自的影响
impulse_breakdown = 模型无法估计：可能有序列不变，或与另一个重复
impulse_outside = --at {$day} 不在建模时段 {$first} 至 {$last} 之内

## Diagnostics

impulse_page_tests = 检验
impulse_page_residuals = 残差
impulse_page_parameters = 参数
impulse_page_volatility = 波动率
impulse_page_check = 核对
impulse_recipe = 顺序 {$order}；滞后 {$lags} 期；{$learned ->
    [yes] 学习型先验
   *[no] 论文先验
}；抽样 {$draws} 次。
impulse_convergence = {$converged ->
    [yes] 抽样 {$draws} 次已收敛；最大无效因子为 {$worst}。
   *[no] 抽样 {$draws} 次仍未收敛；最大无效因子为 {$worst}。
}
impulse_residuals_about = {$name} 的 {$all} 个递归残差中有 {$outside} 个超出两倍标准误；稳定的模型约有 {$expected} 个。上下键选择变量。
impulse_volatility_about = {$name} 所受冲击的标准差。上下键选择变量。
impulse_check_about = 常系数模型在全部数据和各段数据上应当结论一致。冲击一期后的对数响应及 95% 区间：
impulse_trace_title = {$name} 的抽样：{$state}的漂移
impulse_state_lagged = {$of} 对 {$on} 滞后 {$lag} 期
impulse_state_level = {$of} 对 {$on} 的水平
impulse_state_simultaneous = {$of} 与 {$with} 同期
impulse_state_volatility = {$of} 的波动率
impulse_untested = 太短
impulse_stationary = 平稳
impulse_not_stationary = 可能不平稳

## Headings

impulse_rise_in = 上升项
impulse_change_in = 涨跌项
impulse_shock = 冲击
impulse_response = 响应
impulse_mean = 均值
impulse_variable = 变量
impulse_lags = 滞后
impulse_verdict = 结论
impulse_best_by = 最优准则
impulse_residual = 残差
impulse_standard_error = 标准误
impulse_parameter = 参数
impulse_deviation = 标准差
impulse_geweke = 收敛 p 值
impulse_inefficiency = 无效因子
impulse_prior_mean = 先验均值
impulse_prior_low = 先验下限
impulse_prior_high = 先验上限
impulse_drift_of = 漂移对象
impulse_draw = 抽样序号
impulse_from = 起
impulse_to = 止
