leaders_one_market = 需要至少两个市场都有报价的品名
leaders_too_short = { $every ->
    [month] 需要两个市场各有 {$moves} 次{$frequency}价格变动
   *[other] 需要两个市场各有 {$moves} 次{$frequency}价格变动；报价稀少时可试 `--every month`
}
leaders_none = { $together ->
    [yes] {$subject}的 {$markets} 个市场中没有明显的领涨领跌者，但有些同涨同跌。
   *[no] {$subject}的 {$markets} 个市场互不引领，也没有明显的同涨同跌。
}
leaders_found = {$subject}的 {$markets} 个市场中，有 {$following} 个跟随主导市场：{$leaders}。
leaders_next = {$first}；{$next}
leaders_leads = {$market}带动 {$followers} 个
leaders_others = 其余由另外 {$others} 个带动
leaders_market_follows = { $every ->
    [day] {$name}跟随{$leader}。价差偏离常态时，它一天收窄 {$share}，收窄一半需{$half_life}；{$leader}收窄 {$leader_share}。
    [week] {$name}跟随{$leader}。价差偏离常态时，它一周收窄 {$share}，收窄一半需{$half_life}；{$leader}收窄 {$leader_share}。
   *[month] {$name}跟随{$leader}。价差偏离常态时，它一个月收窄 {$share}，收窄一半需{$half_life}；{$leader}收窄 {$leader_share}。
}
leaders_rivals = 以{$rivals}为主导市场也同样说得通。
leaders_market_leads = {$name}带动 {$followers} 个市场。
leaders_market_alone = {$name}没有明显跟随或带动其他市场。
leaders_moves_with = 它与{$other}最同步（相关系数 {$correlation}）。
leaders_within_a_period = { $every ->
    [day] 不到一天
    [week] 不到一周
   *[month] 不到一个月
}
leaders_periods = { $every ->
    [day] {$count} 天
    [week] {$count} 周
   *[month] {$count} 个月
}
leaders_basis = 依据{$first}至{$last}的{$frequency}价格，已剔除季节因素。
leaders_short_record = 记录不足三年时，上市较早可能被误认为引领。
leaders_skipped = { $all ->
    [yes] 报价太少，无法判断：{$markets}。
   *[no] {$count} 个市场报价太少，无法判断，如{$markets}。
}
leaders_title = 哪个市场主导：{$subject}
leaders_column_leader = 跟随
leaders_column_share = 收窄
leaders_column_share_every = { $every ->
    [day] 每天收窄
    [week] 每周收窄
   *[month] 每月收窄
}
leaders_column_half_life = 减半需时
leaders_column_p = p
leaders_column_leader_share = 主导方收窄
leaders_column_followers = 带动
leaders_column_rivals = 同样可能
leaders_column_moves_with = 最同步
leaders_column_correlation = 相关系数
leaders_column_moves = 变动次数
