## Keys: outlook

outlook_key_table = 打开图表和含两个区间的预测表
    .short = 预测表
outlook_key_sooner = 看前一期
outlook_key_later = 看后一期
    .short = 后一期
outlook_key_previous_page = 上一页
outlook_key_next_page = 下一页
    .short = 下一页
outlook_key_scoreboard = 比较各模型的历史误差
    .short = 模型比较
outlook_key_issued = 核对当时发布的预测
outlook_key_diagnostics = 查看分解、检验和拟合的模型
    .short = 诊断
outlook_key_period = 按月或按周预测
    .short = 周期
outlook_key_model = 换一个模型
    .short = 模型
outlook_key_further = 多看一期
    .short = 更远
outlook_key_nearer = 少看一期

## Settings

outlook_setting_every = 共用及发布的展望的周期：month（月）或 week（周）
outlook_setting_model = 共用及发布的展望所用的模型

## The forecast. $when is a month's name, or a week's first day.

outlook_forecast = { $every ->
   *[month] {$when}均价约{$price}，多半在{$low}至{$high}之间。
    [week] {$when}当周均价约{$price}，多半在{$low}至{$high}之间。
}
outlook_forecast_sure = { $every ->
   *[month] {$when}均价约{$price}。
    [week] {$when}当周均价约{$price}。
}
outlook_above_latest = 比最新价{$price}（{$date}）高{$size}。
outlook_below_latest = 比最新价{$price}（{$date}）低{$size}。
outlook_level_with_latest = 与最新价{$price}（{$date}）持平。
outlook_latest = 最新价为{$price}（{$date}）。
outlook_left_open = { $dearer ->
    [yes] 趋势研判{$span}后上涨，与本模型不一致，涨跌未定。
   *[no] 趋势研判{$span}后下跌，与本模型不一致，涨跌未定。
}
outlook_driver_season = 主要原因是季节。
outlook_driver_festivals = 主要原因是今年节日的早晚。
outlook_driver_usual_level = 预计向常年水平回归。
outlook_driver_latest_quotes = 主要依据是最近几次报价。
outlook_driver_other_markets = 主要依据是其他市场的价格。
outlook_driver_inflation = 主要原因是整体物价的走向。
outlook_band = {$low}至{$high}
outlook_up_to = 截至{$origin}
outlook_title = {$series}（{$remark}）

## Notes

outlook_note_ended = 最后报价在{$date}，这是当时的展望。
outlook_note_quiet = {$date}以后没有报价。
outlook_note_doubted = {$date}的报价疑似录错，未予采用。
outlook_note_rebased = 货币或单位已变更（{$date}），此前的价格已换算。
outlook_note_fixed = 价格已有{$span}未变。
outlook_note_young = 只有{$span}的价格，季节规律还不清楚。
outlook_note_no_skill = 模型在此不如“价格不变”，预测因此贴近最新价。
outlook_note_unprecedented = 价格远超以往范围，历史的参考价值有限。
outlook_about_series = {$series}：{$text}
outlook_many_noted_ended = {$names}等{$count}个序列已停报，给出的是停报时的展望。
outlook_many_noted_quiet = {$names}等{$count}个序列近期没有报价。
outlook_many_noted_doubted = {$names}等{$count}个序列的最新报价疑似录错，未予采用。
outlook_many_noted_rebased = {$names}等{$count}个序列变更过货币或单位，此前的价格已换算。
outlook_many_noted_fixed = {$names}等{$count}个序列的价格长期不变。
outlook_many_noted_young = {$names}等{$count}个序列的价格不足两年。
outlook_many_noted_no_skill = 模型在{$names}等{$count}个序列上不如“价格不变”，预测因此贴近最新价。
outlook_many_noted_unprecedented = {$names}等{$count}个序列的价格远超以往范围。

## Why there is no forecast

outlook_too_short = 展望需要{$needs}的价格，现有{$has}期。
outlook_too_short_for = 连续的价格太少，无法使用{$model}；默认模型所需较少。
outlook_just_resumed = { $every ->
   *[month] 中断一年多后刚恢复报价，需满一个整月。
    [week] 中断一年多后刚恢复报价，需满一整周。
}
outlook_quoted_monthly = 按月报价，没有周度展望。
outlook_no_quotes = 当时还没有报价。
outlook_ended = 已有一年多没有报价。
outlook_old_currency = 所在市场更换货币后还没有报价。
outlook_out_of_season = 不在上市季节。
outlook_back_in_season = { $every ->
   *[month] 不在上市季节，通常{$when}重新上市。
    [week] 不在上市季节，通常{$when}当周重新上市。
}
outlook_nothing_to_score = 这段时间内没有已见结果的预测。
outlook_many_too_short = {$names}等{$count}个序列的价格不足展望所需的{$needs}。
outlook_many_ended = {$names}等{$count}个序列已有一年多没有报价。
outlook_many_out_of_season = {$names}等{$count}个序列不在上市季节。
outlook_many_without = {$names}等{$count}个序列：{$reason}

## The season

outlook_season_both = 通常{$dear}偏贵，{$cheap}偏便宜。
outlook_season_dear = 通常{$dear}偏贵。
outlook_season_cheap = 通常{$cheap}偏便宜。
outlook_season_none = 没有哪个月一贯偏贵或偏便宜。
outlook_season_unknown = 价格年份太少，看不出季节规律。
outlook_months = {$first}至{$last}
outlook_months_effect = {$months}（{$change}）

## The record

outlook_no_record = 以往的预测太少，还无法评价。
outlook_record = {$since}以来平均误差{$error}，“价格不变”为{$baseline}。
outlook_unbeaten = 未能胜过“{$rival}”。
outlook_ran_low = 近一年预测偏低：实际价格高出{$size}。
outlook_ran_high = 近一年预测偏高：实际价格低了{$size}。
outlook_coverage = {$count}次结果中{$held}落在80%区间内，{$above}在其上，{$below}在其下。
outlook_backtest = {$series}个序列共{$count}次预测（最远{$span}），平均误差{$error}，“价格不变”为{$baseline}。
outlook_backtest_empty = 这些日期的预测都还没有结果。
outlook_issued = 已发布的{$count}次预测平均误差{$error}，“价格不变”为{$baseline}。
outlook_issued_empty = { $every ->
   *[month] 已发布的预测还不能核对，要等所预测的月份结束。
    [week] 已发布的预测还不能核对，要等所预测的那一周结束。
}
outlook_not_issued = { $every ->
   *[month] 目前不按月发布预测。要为所有人更改：
    [week] 目前不按周发布预测。要为所有人更改：
}
outlook_model_latest = 价格不变
outlook_model_last = { $every ->
   *[month] 上月均价
    [week] 上周均价
}
outlook_model_last_year = { $every ->
   *[month] 去年同月
    [week] 去年同周
}
outlook_models_key = 误差是{$span}以内的平均绝对对数误差。均方根误差以金额计；“最近一次”是六期结果俱全的最新预测的均方根误差。

## Diagnostics

outlook_stationary = 平稳
outlook_not_stationary = 不平稳
outlook_tests_disagree = 检验结论不一
outlook_untestable = 无法检验
outlook_log_prices = 对数价格
outlook_their_changes = 一阶差分
outlook_correlations = 差分的相关系数；{$chance}以内可能出于偶然。
outlook_no_arima = 这个序列无法拟合ARIMA。
outlook_arima = {$name}，拟合于{$date}：对数似然{$likelihood}，AICc {$aicc}。
outlook_coefficients = 系数：{$coefficients}。
outlook_ljung_box = { $patterned ->
    [yes] 残差仍有规律：Ljung-Box {$statistic}，滞后{$lags}期，p {$p}。
   *[no] 残差可视为白噪声：Ljung-Box {$statistic}，滞后{$lags}期，p {$p}。
}
outlook_ets = 指数平滑选用{$name}。
outlook_no_decomposition = 分解需要两年的价格。检验在下一页。
outlook_chart_trend = 均价及其趋势
outlook_chart_season = 季节因素（相对趋势）
outlook_chart_remainder = 不规则变动
outlook_chart_acf = 差分的自相关（按滞后期）
outlook_chart_pacf = 偏自相关；虚线内属偶然

## Headings and cells

outlook_column_month = 月份
outlook_column_week = 周
outlook_column_latest = 最新价
outlook_column_latest_date = 报价日
outlook_column_band80 = 80%区间
outlook_column_band95 = 95%区间
outlook_column_low80 = 80%下限
outlook_column_high80 = 80%上限
outlook_column_low95 = 95%下限
outlook_column_high95 = 95%上限
outlook_column_forecasts = 预测次数
outlook_column_error = 误差
outlook_column_off_by = 误差%
outlook_column_one_ahead = 仅下一期%
outlook_column_last_six = 最近一次
outlook_column_rmse = 均方根误差
outlook_column_held80 = 80%内
outlook_column_held95 = 95%内
outlook_column_below80 = 偏下
outlook_column_above80 = 偏上
outlook_column_ahead = 提前期
outlook_column_from = 发布日
outlook_column_miss = 偏差
outlook_column_tested = 检验对象
outlook_column_verdict = 5%水平
outlook_column_lag = 滞后
outlook_column_mean = 均价
outlook_column_trend = 趋势
outlook_column_season = 季节
outlook_column_remainder = 不规则
outlook_cell_out_of_season = 不在上市季节
outlook_cell_unsold = 未上市
outlook_cell_open = 未定
outlook_cell_ended = 已停报
outlook_cell_quiet = 无新价
outlook_list_title = 展望
outlook_updating = 更新中
outlook_choose_model = 模型

## Commands

outlook_series_changed = 序列刚有变动，请重试
outlook_horizon_range = --horizon 须在1至{$longest}之间
outlook_seasonal_order = 按周预测时已先剔除季节因素，--order 只需给出 p,d,q
outlook_order_malformed = 阶数写作 p,d,q 或 p,d,q,P,D,Q，例如 1,1,0,1,1,0
outlook_order_too_high = 阶数最高为 {$highest}
