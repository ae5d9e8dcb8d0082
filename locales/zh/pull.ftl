pull_unreachable = 无法连接发布方，或连接被中断
pull_certificate = 无法验证发布方的证书
pull_timed_out = 发布方响应超时
pull_forbidden = 发布方拒绝了请求（HTTP {$status}）；如需密钥，请检查您的密钥
pull_status = 发布方返回 HTTP {$status}
pull_asked_to_wait = 发布方要求等待 {$minutes} 分钟
pull_cut = 响应不完整
pull_too_large = 响应超过 {$megabytes} MB
pull_too_many_requests = 所需请求超过 {$most} 次；请用较晚的 from=日期 重新添加数据源
pull_empty = 响应为空
pull_unreadable = 响应不是所请求的数据，可能是错误页面
pull_refused = 响应的“{$field}”报告了错误
pull_layout = 格式已变化：“{$field}”缺失或无法读取
pull_missing_rows = 发布方统计的部分行或页未能取得
pull_filter_ignored = 发布方忽略了筛选条件：返回了其他“{$field}”的行
pull_redirected = 响应指向不安全的地址
pull_not_listed = 发布方没有列出所请求的内容
pull_no_rows = 发布方没有所请求的数据；请检查数据源的参数
pull_no_key_or_variable = 需要您的密钥：请设置 {$variable}，或在配置文件夹的 secrets.toml 中写入 "{$origin}" = "密钥"
pull_no_key = 需要您的密钥：请在配置文件夹的 secrets.toml 中写入 "{$origin}" = "密钥"
pull_not_imported = 无法导入；运行 `cropdesk pull` 可查看原因
pull_disk = 无法将响应写入临时文件
pull_bad_secrets = 无法读取 {$path}；每行应为 "https://主机" = "密钥"
pull_bad_address = 地址须以 http:// 或 https:// 开头，且不含密码
pull_bad_pause = pause 为秒数，范围 0 至 600
pull_bad_from = from 请写作 年-月-日，如 from=2020-01-01
pull_bad_kind = 此处无法拉取“{$kind}”类型
pull_bad_pair = 参数请写作 名称=值，如 country=KEN
pull_bad_name = 数据源名称为 1 至 {$most} 个文字、数字或连字符，且不能与 pull 的子命令同名
pull_unknown_value = 该发布方没有“{$name}”参数；可用的有 {$known}
pull_needs_value = 该发布方需要 {$name}=值
pull_unknown_country = 无法按名称识别“{$country}”；请给出三字母代码，如 KEN
pull_unknown_publisher = 没有发布方“{$name}”；现有 {$known}
pull_unknown_source = 没有数据源“{$name}”；`cropdesk pull list` 可列出全部
pull_values_with_address = 名称=值 用于发布方；地址请用选项，如 --kind posts 或 --market 名称
pull_flags_with_publisher = 发布方使用 名称=值，而非地址的选项；`cropdesk pull publishers` 可列出参数
pull_secret_in_address = 该地址含有密码或密钥，所有同事都会看到；请以 {"{"}key{"}"} 代替，并把密钥写入 secrets.toml
pull_secret_as_value = 密钥不会被保存；请去掉它，`pull add` 会提示放在何处
pull_added = 已添加 {$name}；控制台或 `cropdesk watch` 运行时，每 {$hours} 小时拉取一次。
pull_terms = { $known ->
    [yes] {$title}。使用条款：{$terms}。
   *[no] {$title}。使用条款未知，转载前请先确认。
}
pull_still_lacks = 暂时无法拉取：{$reason}。
pull_next_step = 运行 `cropdesk pull` 即可立即拉取。
pull_removed = 已移除 {$name}，已拉取的数据保留。
pull_title = { $name ->
    [wfp] 世界粮食计划署：各国月度食品价格
    [fewsnet] 饥荒预警系统网络：各国主粮价格
    [fpma] 联合国粮农组织：各国周度和月度价格
    [datagovin] 印度开放数据平台：批发市场每日价格
    [taiwan] 台湾农产品批发市场每日价格；N04 为蔬菜，N05 为水果
    [kalimati] 加德满都卡利马蒂批发市场：仅当日价格
    [xinfadi] 北京新发地批发市场：每日价格
    [fred] 圣路易斯联储数据库：单个价格或指标序列
    [worldbank] 世界银行：各国月度消费者价格指数
    [ecb] 欧洲中央银行：每日参考汇率，折算为对美元汇率
    [nasa] 美国航天局：某一地点的每日降雨和气温
   *[other] {$title}
}
pull_terms_line = 使用条款：{$terms}
pull_wants_key = 需要您自己的密钥。
pull_common_values = 各发布方还接受 from=日期（如有历史数据）、address=地址 和 pause=秒数。
pull_no_sources = 尚无数据源；可这样添加：`cropdesk pull add xinfadi xinfadi`
pull_watching = 正在按时拉取各数据源，按 Ctrl-C 结束。
pull_nothing_new = 没有新数据
pull_brought = {$name}：{$sentence}
pull_failed = 未能拉取 {$name}
pull_some_failed = {$count} 次拉取中有 {$failed} 次失败，未存入任何数据
pull_state_failed = 失败
pull_state_stale = 久未更新
pull_state_due = 待拉取
pull_state_ok = 正常
pull_column_success = 上次成功
pull_column_next = 下次拉取
pull_column_hours = 间隔（小时）
pull_column_newest = 最新数据
pull_column_takes = 参数
pull_column_terms = 使用条款
pull_page = 拉取
pull_page_words = { $count ->
    [0] 添加数据源之前不会联网。按 a 选择发布方，例如新发地市场。
   *[other] 控制台或 `cropdesk watch` 运行时，{$count} 个数据源按时拉取。
}
pull_footer_failed = 上次拉取未存入数据：{$reason}。
pull_choice_address = 其他地址（价格文件）
pull_ask_publisher = 发布方：
pull_ask_address = 文件地址：
pull_ask_value = { $name ->
    [country] 哪个国家（英文名或 KEN 之类的代码）？
    [series] 哪个序列（FRED 编号）？
    [latitude] 北纬度数：
    [longitude] 东经度数：
   *[other] {$name}：
}
pull_ask_name = 数据源名称：
pull_started = 正在拉取 {$name}。
pull_key_add = 添加数据源
    .short = 添加数据源
pull_key_now = 立即拉取此数据源
    .short = 立即拉取
pull_key_remove = 移除此数据源，已拉取的数据保留
    .short = 移除
