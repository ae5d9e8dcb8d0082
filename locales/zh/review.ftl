## Keys: today

today_key_seen = 标为已阅，并转到下一条
    .short = 已阅
today_key_evidence = 展开该条的各项，或查看依据
    .short = 打开
today_key_chart = 在对应页面打开该序列
    .short = 完整图表
today_key_fix = 更正、剔除或确认此价格
    .short = 更正
today_key_closed = 把缺报的日子标为休市
    .short = 休市
today_key_note = 添加备注，显示在图上
    .short = 备注
today_key_watch = 加入或移出关注
    .short = 关注
today_key_type_prices = 录入该市场的价格
    .short = 录入
today_key_older = 显示或隐藏仍然成立的旧提醒
    .short = 旧提醒
today_key_markets = 在价格页比较各市场的该产品
    .short = 各市场
today_key_limits = 设置下限和上限
today_key_all_seen = 全部标为已阅
today_key_unsee = 撤回上一次标记
today_key_bulletin = 保存简报
    .short = 简报
today_key_save = 保存此价格，或跳过该行
    .short = 保存
today_key_day_before = 录入前一个日期
    .short = 前一天
today_key_day_after = 录入后一个日期
    .short = 后一天
today_key_withdraw = 删除该行的价格
    .short = 删除

## The dashboard

review_day = {$day} {$weekday}
review_pulse = 价格{ $step ->
    [month] 月环比
   *[week] 周环比
}{ $way ->
    [up] 上涨{$size}
    [down] 下跌{$size}
   *[level] 持平
}。
review_pulse_since = 自{$since}上次查看以来，价格{ $way ->
    [up] 上涨{$size}
    [down] 下跌{$size}
   *[level] 持平
}。
review_pulse_counts = {$rose}涨、{$fell}跌、{$steady}平。
review_new_items = { $count ->
    [0] 没有新事项
   *[other] {$count}条新事项
}
today_narrowed = {$title}（{$narrowing}）
today_updating = 更新中
today_models_updating = 模型更新中
today_older_hidden = 按 a 显示{$count}条旧事项
today_older_shown = 其后为{$count}条旧事项
today_up_to_date = 已全部看完。已阅的事项只有恶化时才会再出现。
today_moves = 最大涨跌
today_moves_span = { $step ->
    [month] 月环比
   *[week] 周环比
}
today_moves_since = 自{$since}
today_watchlist = 关注
today_matches = 匹配结果
today_main_prices = 主要价格
today_call_dated = {$lean}，{$date}约{$price}
today_call_doubted = {$lean}？以往不准
today_call = {$lean}，{$span}后约{$price}
today_averages_hint = 周、月涨跌按均价
today_watch_hint = 按 w 关注
today_no_match = 没有匹配。按 Esc 显示全部。
today_index = 价格水平
today_index_key = 当前 = 100
today_parts = 共{$count}项
today_parts_hint = 按 Enter 列出全部{$count}项。
today_item = {$title}：{$headline}
today_marked = 已将{$count}条标为已阅。按 u 撤回。
today_last_price = {$price}（{$date}）。
today_doubted = {$date}的报价为{$price}，因存疑而未采用。
today_one_of_its_series = 其中一个序列：{$name}
today_note = * {$date}，{$user}：
today_means = { $every ->
    [month] 月均价
   *[week] 周均价
}
today_ask_note = {$date}的备注：
today_noted = 已备注，会显示在图上。
today_ask_floor = {$name}的下限（留空为不设）：
today_ask_ceiling = {$name}的上限（留空为不设）：
today_nothing_changed = 未作更改：{$mistake}。
today_ask_period = 哪一期的简报？
today_period = { $every ->
    [day] 日报
    [week] 周报
   *[month] 月报
}
today_ask_comment = 你的点评（留空则沿用本期已有的）：
today_ask_file = 保存为（.html .txt .md .sms .xlsx）：
today_unknown_ending = 文件名须以 .html、.txt、.md、.sms 或 .xlsx 结尾。
today_file_exists = {$path} 已存在，请换一个名字
today_wrote = 已写入 {$path}

## Columns

review_column_series = 序列
review_column_what = 事项
review_column_date = 日期
review_column_detail = 依据
review_column_alert = 提醒
review_column_level = 级别
review_column_parts = 项数
review_column_price = 价格
review_column_unit = 单位
review_column_day = 涨跌
review_column_week = 周环比
review_column_month = 月环比
review_column_year = 同比
review_column_five_years = 比五年
review_column_call = 研判
review_column_alps = ALPS
review_column_ifpa = IFPA
review_column_note = 备注
review_column_batch = 批次
review_column_floor = 下限
review_column_ceiling = 上限

## Commands

review_heading = {$day}。
review_older_shown = {$items}，其后为{$count}条旧事项。
review_older_hidden = {$items}；加 --all 另列{$count}条旧事项。
review_no_older = {$items}。
review_averages_key = 周环比是近7天均价与前7天之比；月环比和同比按当月均价计算。
review_scores_key = ALPS 把月均价与其趋势和季节水平相比；IFPA 把涨幅与往年相比。
review_no_prices = 还没有价格可看。用 `cropdesk import prices FILE` 添加。
review_none_by_then = {$day}及以前没有价格
review_nothing_to_report = 没有价格可报；用 `cropdesk import prices FILE` 添加
review_model_failed = {$job}未给出事项：{$error}
review_models_left_out = 未列出模型的提醒：{$error}
review_marked = 已将{$count}条标为已阅。
review_watchlist_empty = 你还没有关注任何序列。用 `cropdesk watchlist add NAME` 添加。
review_watchlist_added = 已添加{$names}。
review_watchlist_has_none = 你的关注中没有这类序列
review_watchlist_holds = 你关注了{$count}个序列。
review_not_a_bulletin = {$path} 已存在，且不是本数据库的简报；请换一个文件，或加 --replace
review_workbook_needs_file = 工作簿需要 --output FILE
review_no_such_market = 没有“{$name}”这个市场
review_too_many_days = 一次最多标记{$most}天
review_days_reversed = --to 早于第一天
review_comment_too_long = 点评最多{$most}个字符
review_outlook_left_out = 未列出展望：{$error}
review_closed_markets = 已把{$count}个市场缺报的日子标为休市。
review_every_market = 所有市场
review_closed = { $closed ->
    [yes] 已标记{$market}自{$first}起休市{$count}天。
   *[no] 已撤回{$market}自{$first}起{$count}天的休市标记。
}

## Items

review_the_market = 本市场
review_series_count = {$count}个序列
review_markets_count = {$count}个市场
review_earlier = 此前
review_earlier_moves = 一周以前的{$count}次大幅涨跌
review_spike = { $up ->
    [yes] 冲高至{$peak}，又回落到{$price}
   *[no] 急跌至{$peak}，又回升到{$price}
}
review_spikes = 急涨或急跌后又复原
review_and_related = {$headline}（另{$count}项）
review_in_markets = {$count}个市场{$what}
review_in_products = {$count}种产品{$what}
review_and_in = {$first}，{$count}个{$what}
review_products = 分别是{$names}。
review_part = {$title}：{$headline}。

review_kind_conflict = 站点之间不一致
review_kind_republished = 更正后又有新发布值
review_kind_limit = 越过上下限
review_kind_suspect = 价格存疑，未采用
review_kind_source = 数据源异常
review_kind_late = 迟报
review_kind_rise = 大涨
review_kind_fall = 大跌
review_kind_unquoted = 无报价
review_kind_low_arrivals = 上市量偏少
review_kind_high_arrivals = 上市量偏多
review_kind_surge = 有急涨风险
review_kind_alps = 高于季节水平
review_kind_ifpa = 涨幅异常
review_kind_unusual = 偏离其他市场
review_kind_band = 超出展望区间
review_kind_correction = 已更正
review_kind_sentiment = 舆情转向
review_kind_behaviour = 波动方式改变

## Alerts: a headline that follows the name, and its grounds

review_or = {$first}或{$next}
review_no_price = 无价格
review_market_days = {$count}个交易日
review_version = {$price}（{$user}，{$source}，{$day}）
review_conflict = 站点不一致：{$prices}
review_conflict_detail = {$date}：{$versions}。选定之前以第一个为准。
review_republished = 新发布为{$published}，但曾更正为{$fixed}
review_republished_detail = {$date}的价格曾更正为{$fixed}。此后发布方给出了{$published}。
review_corrected = 已更正：{$before}改为{$after}
review_corrected_many = {$count}个价格已更正
review_corrected_detail = { $count ->
    [1] {$date}的价格由{$before}改为{$after}。
   *[other] 批次{$batch}。变动最大的是{$date}，由{$before}改为{$after}。
}
review_limit = { $open ->
    [yes] {$price}
   *[no] 曾为{$price}
}，{ $floor ->
    [yes] 低于下限{$limit}
   *[no] 高于上限{$limit}
}
review_limit_detail = { $floor ->
    [yes] {$on}比下限低{$size}；{$began}首次跌破。
   *[no] {$on}比上限高{$size}；{$began}首次突破。
}
review_limit_back = 现已回到{$price}。
review_suspect = {$price}存疑：{$reason}
review_suspect_detail = {$date}报{$price}，此前为{$before}。更正或确认之前，各项数字均不采用它。
review_source_failing = 最近{$times}次拉取均失败
review_source_failing_detail = 最近一次：{$failure}。数据页列有各数据源。
review_source_stale = {$newest}之后没有新数据
review_source_stale_detail = 数据源有响应，但发布方可能已停更或迁址。数据页列有各数据源。
review_late = 迟报：缺{$missed}
review_late_partly = 迟报：{$usual}个价格只报了{$sent}个
review_late_detail = { $partly ->
    [yes] 最近一次报齐是{$last}。
   *[no] 最近的价格是{$last}的。
}{ $usual ->
    [0] 它很少缺报。
   *[other] 它很少连续缺报超过{$usual}次。
}
review_move = { $up ->
    [yes] {$span}内涨{$size}，至{$price}
   *[no] {$span}内跌{$size}，至{$price}
}
review_week_mean = 均价{$price}
review_move_of_quote = {$date}，由{$from}到{$to}。
review_move_of_week = 截至{$date}的7天均价为{$mean}，此前7天为{$before}。
review_move_habit = 它{ $of_week ->
    [yes] 一周
   *[no] 一次
}很少{ $up ->
    [yes] 涨
   *[no] 跌
}过{$bar}。
review_move_no_habit = 历史较短，{$bar}即算大幅。
review_unquoted = 已{$missed}无报价
review_unquoted_detail = {$last}报{$price}之后，市场照常交易却再无它的报价。它很少缺这么久，可能供应短缺。
review_arrivals_low = 上市量仅为平时的{$share}
review_arrivals_high = 上市量是平时的{$times}倍
review_arrivals_detail = { $every ->
    [day] 最近一周每个交易日平均上市{$now}，此前8周为{$usual}。
    [week] 最近一周上市{$now}，此前8周每周{$usual}。
   *[month] 最近一个月上市{$now}，此前8个月每月{$usual}。
}
review_surge = 可能急涨：{$span}内概率{$odds}
review_surge_detail = 趋势模型认为，{$span}后上涨{$size}以上的概率为{$odds}。
review_surge_no_record = 以往的预警还无法评分。
review_alps = 高于季节水平（ALPS {$phase}）
review_ifpa = 上涨异常快（IFPA）
review_month_mean = { $so_far ->
    [yes] {$month}至今均价{$price}。
   *[no] {$month}均价{$price}。
}
review_alps_detail = 按趋势和季节应为{$usual}，世界粮食计划署的 ALPS 法评分为{$value}（1起为警戒，2起为危机）。
review_ifpa_detail = 按往年涨幅应为{$usual}，粮农组织的 IFPA 法评分为{$value}（1起为异常）。
review_after_inflation = 扣除通胀后：{$phase}。
review_unusual = { $dear ->
    [yes] 比其他市场所示贵{$size}
   *[no] 比其他市场所示便宜{$size}
}
review_unusual_detail = 与过去三年它同全部市场综合价的关系相比，{$month}的价格{ $dear ->
    [yes] 高
   *[no] 低
}了{$size}。
review_band = { $above ->
    [yes] 高于展望：{$actual}，预测为{$forecast}
   *[no] 低于展望：{$actual}，预测为{$forecast}
}
review_band_detail = {$period}{ $every ->
    [month] 的
   *[week] 当周
}均价为{$actual}，而展望的95%区间是{$low}至{$high}。
review_sentiment = { $bullish ->
    [yes] 帖子转为看涨
   *[no] 帖子转为看跌
}
review_sentiment_detail = { $every ->
    [month] 本月
   *[week] 本周
}有{$bullish}条看涨、{$bearish}条看跌，此前的倾向相反。
review_behaviour = { $steadier ->
    [yes] 变得更平稳
   *[no] 变得更多变
}
review_behaviour_detail = { $any ->
    [yes] 截至{$date}，{$quotes}中有{$moved}次变动；平时为{$usually}次。
   *[no] 截至{$date}，{$quotes}中有{$moved}次变动超过{$size}；平时为{$usually}次。
}

## ALPS and IFPA

review_alps_line = 与趋势和季节水平相比（ALPS）：{$phase}
review_ifpa_line = 涨幅与往年相比（IFPA）：{$phase}
review_phase_and_real = {$nominal}；扣除通胀后为{$real}
review_premium_line = 与它在各市场中的通常位置相比：{ $unusual ->
    [yes] {$change}，属于异常
   *[no] {$change}
}
review_score_short = 需要{$years}年，现有{$months}个月
review_score_patchy = 需要70%的月份有价格，现为{$percent}%
review_score_first_of_its_month = 往年的这个月都没有价格
review_score_flat = 价格从未偏离常轨
review_score_no_base = {$months_back}个月前没有价格
review_score_few_years = 需要3个往年的同月，现有{$years}个
