groups_key_epochs = 查看其走势特点如何随时间变化
    .short = 历程
groups_key_members = 在表格中查看本组的序列
    .short = 成员
groups_key_open = 展开这一分支
    .short = 展开
groups_key_enlarge = 放大这张图
    .short = 放大
groups_key_zoom_in = 放大
    .short = 放大
groups_key_zoom_out = 缩小
    .short = 缩小
groups_key_earlier = 向前移动
groups_key_later = 向后移动
    .short = 移动
groups_key_measure = 显示下一个指标
    .short = 指标
groups_key_together = 查看本市场哪些品种同涨同跌
    .short = 联动
groups_key_leaders = 查看哪个市场主导这一品名的价格
    .short = 主导市场
groups_key_groups = 查看两种分组
    .short = 分组
groups_key_tree = 查看谱系树
    .short = 谱系
groups_key_plot = 查看递归图
    .short = 递归图
groups_key_gallery = 并排比较递归图
    .short = 图集
groups_key_table = 以表格查看各项指标
    .short = 表格
groups_key_diagnostics = 查看延迟与维数曲线
    .short = 诊断
groups_key_more = 多分一组
groups_key_fewer = 少分一组
groups_key_cut = 按高度切分，或自动切分
groups_key_basis = 按全部记录或按分段来分组
groups_key_next_changed = 转到下一个刚发生变化的序列
groups_key_settings = 修改设置，对本数据库所有用户生效

groups_setting_count = 分组数；auto 为自动
groups_setting_recipe = 分组方法：balanced 或 paper
groups_setting_every = 把所有序列统一为 week 或 month
groups_setting_from = 不使用此日期之前的报价
groups_setting_delay = 向量中相邻价格相隔的报价数
groups_setting_dimension = 一个向量包含的价格数
groups_setting_rate = 用来确定各阈值的递归率
groups_setting_threshold = 所有序列共用的阈值，以价格为单位
groups_setting_theiler = 不计入离主对角线这么近的对角线
groups_setting_epoch = 每段包含的报价数
groups_give_whole = 请输入 {$low} 到 {$high} 的整数
groups_give_distance = 请输入大于 0 的距离
groups_give_rate = 请输入 0.001 到 0.5 的比例
groups_give_height = 请输入不小于 0 的高度
groups_ask_height = 切分高度（留空为自动）
groups_cannot_cut = 无法切分：{$error}。
groups_ask_setting = 为所有用户修改
groups_ask_value = {$name}（留空为 {$default}）
groups_setting_is = {$name} 已设为 {$value}。

groups_too_coarse = 是{$own}序列，没有{$wanted}价格
groups_too_long = 有 {$quotes} 条报价，上限为 {$most}
groups_too_short = 需要 {$needed} 条报价，现有 {$quotes} 条
groups_too_gappy = 需要 {$needed} 段连续 {$length} 条的报价，现有 {$found} 段
groups_skipped = 已跳过{$name}：{$reason}
groups_not_grouped = 未分组：{$reason}。
groups_none_yet = 还没有可分组的序列。请在数据页（8）或命令行导入更早的价格：

groups_jumpy = 跳动
groups_restless = 活跃
groups_changeable = 多变
groups_calm = 平缓
groups_steady = 稳定
groups_fixed = 固定
groups_fairly = 较{$temper}
groups_very = 很{$temper}
groups_range = {$low} 至 {$high}
groups_periods = { $every ->
    [day] {$count} 个交易日
    [week] {$count} 周
   *[month] {$count} 个月
}
groups_name = {$temper}：约持平 {$hold}
groups_name_unnamed = 持平 {$hold}
groups_name_never_still = {$temper}：从不持平
groups_name_over_epochs = { $spells ->
    [yes] 阶段性{$temper}：{$hold}
   *[no] 一贯{$temper}：{$hold}
}
groups_by_measures = 按全部记录
groups_by_epochs = 按分段
groups_epoch_groups = 按记录分段：
groups_found = { $series ->
    [0] 没有长到可以分段的{$frequency}序列。
    [1] 只有一个{$frequency}序列，无从比较。
   *[other] {$series} 个{$frequency}序列分为 {$groups} 组。
}
groups_changed = {$changed} 个刚发生变化。
groups_agreement = 同组的序列对中，{$share} 按分段也同组；纯属偶然时为 {$chance}。
groups_keys_to_cut = + 和 - 增减组数；m 切换到另一种分组。
groups_members = 第 {$group} 组：{$names}。
groups_more = 另外 {$count} 个
groups_mixed = 混合
groups_updating = 更新中
groups_tree_key = { $opened ->
    [yes] 越早汇合越相似。Esc 返回上一层。
   *[no] 越早汇合越相似。+ 和 - 移动虚线切分处。
}
groups_tree_cut = 切分 {$height}

groups_about = {$name}：{$about}
groups_holds = 价格约持平 {$hold}，上下不超过 {$band}。
groups_never_moved = 价格从未变动。
groups_never_still = 价格从不持平。
groups_alike = 走势特点最像{$names}。
groups_record = { $gaps ->
    [0] 依据{$first}至{$last}的 {$quotes} 条{$frequency}价格。
   *[other] 依据{$first}至{$last}的 {$quotes} 条{$frequency}价格，中断 {$gaps} 次。
}
groups_caution_short = 记录较短，实际持平时间可能更长。
groups_caution_tied = 相同的价格使递归率升至 {$reached}，目标为 {$aim}。
groups_caution_ranging = 价格高低相差 {$ratio} 倍，低价时期会被当作持平。

groups_it = 它
groups_turn = { $steadier ->
    [yes] 转为平稳
   *[no] 转为活跃
}
groups_evidence = { $any ->
    [yes] {$out_of}中变动 {$moved} 次，通常为 {$usually} 次
   *[no] {$out_of}中有 {$moved} 次变动超过 {$size}，通常为 {$usually} 次
}
groups_change = {$name}到{$date}已{$turn}：{$evidence}。
groups_change_brief = {$turn}：{$evidence}
groups_no_change = 到此为止没有标记过走势变化。
groups_none_changed = 列表中没有刚发生变化的序列。

groups_epoch = { $held ->
    [yes] {$first}至{$last}约持平 {$hold}。
   *[no] {$first}至{$last}从未持平。
}
groups_epoch_usual = { $same ->
    [yes] 与平常一样。
   *[no] 平常持平 {$usual}。
}
groups_no_epoch = 查看历程需要 {$length} 条报价，且有较长的连续记录。
groups_measure_tt = 持平多久（TT）
groups_measure_det = 走势重复的比例（DET）
groups_measure_lam = 持平的比例（LAM）
groups_measure_l = 走势重复多久（L）
groups_measure_rr = 回到旧价的比例（RR）
groups_measure_lmax = 最长的重复（Lmax）
groups_measure_entropy = 重复的多样程度（熵）
groups_measure_value = {$title}：{$value}
groups_measure_window = 按各日期之前的 {$length} 条报价

groups_remark_plot = 递归图
groups_plot_whole = 全部记录。按 + 放大。
groups_plot_zoomed = 已放大 {$times} 倍。方向键移动。
groups_plot_dot = 每个点表示从两个日期起，连续 {$quotes} 条报价走势相近。
groups_plot_blocks = 方块：价格持平。
groups_plot_diagonals = 斜线：重走旧路。
groups_plot_bands = 空白带：价格反常或没有报价。
groups_plot_figures = {$rate}% 的日期对相近，其中 {$repeats} 在斜线上。
groups_gallery_title = 递归图，最稳定的组在前
groups_gallery_page = {$first}-{$last}，共 {$count}
groups_gallery_key = 方块：持平。斜线：重走旧路。散点：跳动。

groups_remark_diagnostics = 度量方法
groups_delay_set = 延迟 {$delay}，按设置。
groups_delay_minimum = 延迟 {$delay}，即下方曲线的第一个极小值。
groups_delay_longest = 延迟 {$delay}，是本记录容许的最大值；曲线在此之前没有极小值。
groups_dimension_set = 维数 {$dimension}，按设置。
groups_dimension_first = 维数 {$dimension}，是伪近邻不超过 {$most} 的最小维数。
groups_dimension_default = 维数 {$dimension}，为默认值，因为可用的维数都不能把伪近邻降到 {$most}。
groups_threshold = { $set ->
    [yes] 阈值 {$threshold}（按设置）在 {$vectors} 个向量中给出 {$rate}% 的递归率。泰勒窗 {$theiler}。
   *[no] 阈值 {$threshold}（目标 {$aim}%）在 {$vectors} 个向量中给出 {$rate}% 的递归率。泰勒窗 {$theiler}。
}
groups_information = 互信息
groups_false_neighbours = 伪近邻
groups_information_chart = 各延迟的互信息
groups_false_neighbours_chart = 各维数的伪近邻
groups_chosen = 是
groups_table_key = RR：回到旧价的比例。DET、L、Lmax：走势重复的比例和长度。LAM、TT：持平的比例和长度。

groups_together_title = 哪些品种同涨同跌
groups_moves_with = {$name}与{$partners}最同步。
groups_moves_alone = {$name}与本市场其他品种都没有明显联动。
groups_sets = { $sets ->
    [0] {$series} 个序列中没有同涨同跌的板块。
   *[other] {$series} 个序列中，{$within} 个构成 {$sets} 个同涨同跌的板块。
}
groups_set_members = 板块 {$set}：{$names}。
groups_together_too_few = { $every ->
    [month] 需要同一市场的两个序列，各有 {$changes} 次月度变动。比较不同市场请看主导市场。
    [day] 需要同一市场的两个序列，各有 {$changes} 次日度变动。比较不同市场请看主导市场。
   *[week] 需要同一市场的两个序列，各有 {$changes} 次周度变动。比较不同市场请看主导市场。
}
groups_too_few_changes = { $every ->
    [month] 本序列近年的月度变动不足 {$changes} 次，无法比较。
   *[week] 本序列近年的周度变动不足 {$changes} 次，无法比较。
}
groups_together_basis = { $every ->
    [day] 按{$first}至{$last}的日度变动；相关系数为 1 即完全同步。
    [week] 按{$first}至{$last}的周度变动；相关系数为 1 即完全同步。
   *[month] 按{$first}至{$last}的月度变动；相关系数为 1 即完全同步。
}

groups_heading_series = 序列
groups_heading_group = 组
groups_heading_holds = 持平时长
groups_heading_size = 个数
groups_heading_set = 板块
groups_heading_partner = 联动品种
groups_heading_correlation = 相关系数
groups_column_group = 组
groups_column_delay = 延迟
groups_column_dimension = 维数
groups_column_threshold = 阈值
groups_column_rr = RR
groups_column_det = DET
groups_column_l = L
groups_column_lam = LAM
groups_column_tt = TT
groups_column_lmax = Lmax
groups_column_entropy = 熵
groups_column_group_name = 组名
groups_column_epoch_group = 分段组
groups_column_gaps = 中断
groups_column_changed = 变化日期
groups_column_cautions = 注意
groups_column_by = 分组方式
groups_column_cut = 切分
groups_column_evidence = 依据
groups_column_vectors = 向量数
groups_column_curve = 曲线
groups_column_at = 位置
groups_column_chosen = 选用
groups_column_set = 板块
groups_column_partner = 联动品种
groups_column_correlation = 相关系数
groups_column_changes = 变动次数
