## Keys

trend_key_why = 查看理由、各档概率和历史表现
    .short = 理由
trend_key_horizon = 看1周、2周或4周后（月度序列按月）
    .short = 期限
trend_key_indicators = 对照价格查看天气等指标
    .short = 指标
trend_key_all_series = 统计全部序列，或只统计当前序列
    .short = 全部/单个
trend_key_classes = 按2、3、4或5档研判
    .short = 分档
trend_key_model = 选择模型，以及对比最新价还是周均价
    .short = 模型
trend_key_scoreboard = 查看各模型和简单规则的表现
    .short = 成绩
trend_key_issued = 查看当时发布的研判
    .short = 已发布
trend_key_experiments = 对本序列运行论文中的实验
    .short = 实验

## Settings

trend_setting_classes = 研判分几档，2至5
trend_setting_model = 显示和发布哪个模型的研判
trend_setting_cuts = 分档界限：各序列自定，或给出百分比，如 2,8（持平、大幅）
trend_bad_classes = 请选2、3、4或5档
trend_bad_cuts = 请给出两个递增且不超过90的百分比，如 2,8：2%以内为持平，超过8%为大幅

## Why there is no call

trend_no_call = 无研判：{$reason}。
trend_many_quiet = {$names}等{$count}个序列近期没有报价，因此没有研判。
trend_no_quotes = 该日期前没有报价
trend_quiet = 已有{$time}没有报价
trend_years = {$count}年
trend_too_short = 需要{$needs}的报价，现有{$has}期
trend_never_moved = 价格从未变动
trend_no_move_yet = { $every ->
    [month] 月与月
   *[week] 周与周
}之间尚无涨跌
trend_nothing_to_score = {$from}至{$to}没有可评分的研判
trend_not_fitted = {$refit}的模型尚未拟合
trend_window_too_short = 需要{$needs}，现有{$has}期
trend_window_too_thin = 最近{$of}中需有{$needs}期报价，现有{$has}期
trend_too_few_examples = 首个窗口之后还需{$needs}用于学习，现有{$has}期
trend_fit_failed = 模型无法拟合，详见日志

## The answer

trend_base_today = 今天的{$price}
trend_base_dated = {$date}的{$price}
trend_base_month = {$month}的{$price}
trend_base_mean = 近7天均价{$price}
trend_dearer = {$time}后多半更贵：约{$expected}，对比{$base}，概率{$odds}。
trend_cheaper = {$time}后多半更便宜：约{$expected}，对比{$base}，概率{$odds}。
trend_unchanged = {$time}后多半仍是{$base}，概率{$odds}。
trend_unclear = {$time}后比{$base}贵还是便宜？难以判断。
trend_old_quote = 这是{$age}前的报价。
trend_surge_warning = 急涨预警：{$time}后上涨{$size}或以上的概率为{$odds}。
trend_surge_record = 全部序列的此类预警{$warnings}次中应验{$came_true}次；{$surges}次急涨中有{$missed}次未预警。

trend_class_steady = {$time}后：与{$base}相差不到{$size}，概率{$odds}。
trend_class_beyond = {$time}后：比{$base}{ $rises ->
    [yes] 高
   *[no] 低
}{$size}以上，概率{$odds}。
trend_class_between = {$time}后：比{$base}{ $rises ->
    [yes] 高
   *[no] 低
}{$least}至{$most}，概率{$odds}。
trend_class_up_to = {$time}后如有变动：比{$base}{ $rises ->
    [yes] 高
   *[no] 低
}{$size}以内，概率{$odds}。
trend_class_side = {$time}后如有变动：{ $rises ->
    [yes] 高于
   *[no] 低于
}{$base}，概率{$odds}。
trend_already = 最新报价{$price}已比该均价{ $above ->
    [yes] 高
   *[no] 低
}{$size}。

## Reasons

trend_for_a_rise = 看涨理由：
trend_for_a_fall = 看跌理由：
trend_no_reasons = 没有明显的涨跌因素。
trend_reason_last_quote = { $high ->
    [yes] 短线冲高，比周均价高{$size}
   *[no] 短线急跌，比周均价低{$size}
}
trend_reason_momentum = 最近{ $every ->
    [month] 一个月
   *[week] 一周
}{ $high ->
    [yes] 涨
   *[no] 跌
}了{$size}
trend_reason_level = 比近{ $every ->
    [month] 6
   *[week] 3
}个月均价{ $high ->
    [yes] 高
   *[no] 低
}{$size}
trend_reason_season = 往年此时{ $high ->
    [yes] 涨
   *[no] 跌
}{$size}
trend_reason_seasonal_gap = 比本季常年水平{ $high ->
    [yes] 高
   *[no] 低
}{$size}
trend_reason_festival = 往年{ $festival ->
    [dashain] 德赛节
    [lunar-new-year] 春节
    [mid-autumn] 中秋节
    [easter] 复活节
   *[other] 开斋节或古尔邦节
}前后{ $high ->
    [yes] 涨
   *[no] 跌
}{$size}
trend_reason_other_markets = 同类最近{ $every ->
    [month] 一个月
   *[week] 一周
}{ $high ->
    [yes] 涨
   *[no] 跌
}了{$size}
trend_reason_spread = 与同类的价差比平时{ $high ->
    [yes] 高
   *[no] 低
}{$size}
trend_reason_market = 整个市场{ $every ->
    [month] 一个月
   *[week] 一周
}内{ $high ->
    [yes] 涨
   *[no] 跌
}了{$size}
trend_reason_volume = 上市量比近期{ $high ->
    [yes] 多
   *[no] 少
}{$size}
trend_reason_posts = 近期帖子{ $high ->
    [yes] 看涨
   *[no] 看跌
}
trend_reason_drift = 几个月来{ $high ->
    [yes] 涨多跌少
   *[no] 跌多涨少
}
trend_reason_indicator = {$name}近来{ $high ->
    [yes] 偏高
   *[no] 偏低
}

## The record

trend_no_record = 暂无历史表现：还没有研判被评分。
trend_record = {$calls}次中方向判对{$right}次。
trend_record_beside_rule = {$calls}次中方向判对{$right}次（最好的简单规则{$rule_right}次）。
trend_too_few_calls = 次数太少，不足为据。
trend_no_better_than_coin = 在本序列上不比猜的准。
trend_no_better_than_rule = 在本序列上简单规则同样准。
trend_waiting = 判跌的{$times}次里，等一等平均{ $saved ->
    [yes] 省
   *[no] 多花
}{$size}。
trend_buying = 判涨的{$times}次里，马上买平均{ $saved ->
    [yes] 省
   *[no] 多花
}{$size}。
trend_advice = 照此买卖平均每次{ $saved ->
    [yes] 省
   *[no] 多花
}{$size}。
trend_prices_record = 预期价的误差是“价格不变”的{$error}，80%区间包含了{$held}的实际价格。

trend_indicators_used = 以往有帮助、已用于研判的指标：{$names}。
trend_indicators_unused = 这些指标以往没有帮助，因此未使用。

trend_model_default = 默认模型
trend_model_paper_lr = 论文的逻辑回归
trend_model_paper_svm = 论文的支持向量机
trend_model_paper_boost = 论文的提升树
trend_model_last_quote = “跟随最新报价”
trend_model_past_years = “比照往年”
trend_model_back_to_mean = “回到近期均价”
trend_model_same_as_last = “延续上期涨跌”
trend_model_most_frequent = “总猜最常见的”
trend_model_against = {$name}：{$model}，对比{ $mean ->
    [yes] 周均价
   *[no] 最新价
}

## Scores

trend_nothing_scored = 没有可评分的研判。
trend_score = {$model}的{$calls}次研判中判对{$accuracy}（{$low}至{$high}）。
trend_score_clearly_ahead = 明显好于{$rule}（{$accuracy}）。
trend_score_ahead = 好于{$rule}（{$accuracy}），但在误差范围内。
trend_score_no_better = 不比{$rule}（{$accuracy}）好。
trend_score_classes = 这是在{$classes}个类别中选对的比例，比只判断涨跌更难。
trend_score_unmoved = 另有{$count}次因价格未动不计入。
trend_scores_note = 单位为百分比，附95%区间。“所选”是第一个模型在该行各次研判上的准确率。
trend_confusion = 研判与实际
trend_calibration = 概率与应验率
trend_issued_none = 已发布的研判尚未评分。待定：{$open}。
trend_issued_summary = 已发布的{$scored}次研判中判对{$right}次（{$share}）。待定：{$open}。
trend_issued_note = 有新报价时保存研判，到期后评分。
trend_experiments_note = 用前70%的周学习，表中是最后五分之一的准确率。每行只改动论文方法中的一项。
trend_experiments_need_mean = 论文的实验以周均价为基准
trend_table_note = 研判针对起点{$ahead}后结束的那一周（或月）的均价。“判对”是方向的准确率，“规则”是同期最好的简单规则。指定一个序列可查看理由。

## Classes, leans, verdicts and trials

trend_sharp_down = 大跌
trend_down = 下跌
trend_steady = 持平
trend_up = 上涨
trend_sharp_up = 大涨
trend_figures_steady = 涨跌{$size}以内
trend_figures_beyond = { $rises ->
    [yes] 涨
   *[no] 跌
}{$size}以上
trend_figures_between = { $rises ->
    [yes] 涨
   *[no] 跌
}{$least}-{$most}
trend_figures_up_to = { $rises ->
    [yes] 涨
   *[no] 跌
}{$size}以内
trend_lean_dearer = 看涨
trend_lean_cheaper = 看跌
trend_lean_unchanged = 不变
trend_lean_unclear = 不明
trend_verdict_right = 对
trend_verdict_wrong = 错
trend_verdict_unmoved = 未动
trend_verdict_open = 待定
trend_verdict_unquoted = 无报价
trend_verdict_replaced = 已替换
trend_verdict_late = 过迟
trend_against_price = 最新价
trend_against_mean = 周均价
trend_trial_changes = 只用近期涨跌
trend_trial_modes = 只用模态
trend_trial_both = 涨跌加模态
trend_trial_window = 窗口{$count}期
trend_trial_lags = 近{$count}期涨跌
trend_trial_classes = {$count}档

## Views

trend_list_title = {$time}后
trend_list_move = 涨跌
trend_list_call = 研判
trend_list_odds = 概率
trend_list_surge = 急涨
trend_list_right = 判对
trend_choose_model = 模型
trend_updating = 更新中
trend_remark = {$state}，{$date}
trend_all_series = 全部{$count}个序列
trend_view_scores = {$time}后，{$classes}档
trend_view_odds = {$time}后的概率
trend_view_issued = 已发布的研判
trend_view_experiments = 论文的实验，{$classes}档
trend_view_indicators = 指标
trend_line_price = 价格
trend_line_slow = 低频模态
trend_line_fast = 高频模态
trend_range = {$low}-{$high}
trend_no_indicators = 没有与本序列相关的指标。天气等带日期的数据若确有帮助，会用于研判：
trend_no_indicators_stored = 数据库中还没有指标；可用 `cropdesk import indicators FILE --kind weather` 导入。
trend_no_such_indicator = 没有与“{$filter}”匹配的指标；最接近的是{$names}
trend_indicator_used = 已使用
trend_indicator_unused = 无帮助

## Headings

trend_column_class = 档
trend_column_odds = 概率
trend_column_odds_up = 上涨概率
trend_column_ahead = 期数
trend_column_against = 对比
trend_column_expected = 预期
trend_column_low80 = 80%下限
trend_column_high80 = 80%上限
trend_column_band = 80%区间
trend_column_dearer = 上涨
trend_column_surge = 急涨
trend_column_actual_price = 实际价格
trend_column_call = 研判
trend_column_right = 判对
trend_column_rule = 规则
trend_column_in = 期限
trend_column_calls = 次数
trend_column_accuracy = 准确率
trend_column_precision = 精确率
trend_column_recall = 召回率
trend_column_f1 = F1
trend_column_brier = Brier
trend_column_chosen = 所选
trend_column_unmoved = 未动
trend_column_error = 误差
trend_column_in_band = 区间内
trend_column_called = 研判
trend_column_said = 所给
trend_column_came_true = 应验
trend_column_trial = 实验
trend_column_study = 项目
trend_column_features = 特征
trend_column_window = 窗口
trend_column_lags = 滞后
trend_column_classes = 档数
trend_column_part = 样本
trend_column_verdict = 结果
trend_column_issued = 发布时间
trend_column_batch = 批次
trend_column_indicator = 指标
trend_column_figures = 数据点
trend_column_known = 可知日期
trend_column_in_calls = 用于研判
