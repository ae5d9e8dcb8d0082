## Keys: data

data_key_choose_file = 选择要导入的文件
    .short = 导入
data_key_import = 按预览导入文件
    .short = 导入
data_key_skipped = 查看此批次跳过的行
    .short = 跳过的行
data_key_quotes = 查看此序列的报价
    .short = 报价
data_key_history = 查看此报价的历次数值
    .short = 历史
data_key_open_file = 预览此文件，或打开此文件夹
    .short = 打开
data_key_role = 指定此列的内容
    .short = 列含义
data_key_answer = 补充文件未说明的信息：市场、日期顺序等
    .short = 补充
data_key_table = 查看各列、前几条报价或跳过的行
    .short = 下一视图
data_key_save = 保存这些设置，用于该数据源以后的文件
    .short = 保存
data_key_type_path = 输入文件或文件夹的路径
    .short = 输入路径
data_key_parent = 返回上级文件夹
    .short = 上级
data_key_undo = 撤销此批次
    .short = 撤销
data_key_rename = 重命名此序列，或更改其单位、币种
    .short = 重命名
data_key_merge = 将此序列并入另一序列
    .short = 合并
data_key_hide = 隐藏此序列，或重新显示
    .short = 隐藏
data_key_rescale = 将此序列的旧价格乘以一个系数
data_key_forget = 删除此数据源的设置
    .short = 删除
data_key_previous_page = 上一页
data_key_next_page = 下一页：批次、序列、任务、数据源、站点
    .short = 下一页
data_key_fix = 更正、剔除或确认此报价
    .short = 更正
data_key_accept = 接收此文件，今后自动接收该站点的文件
    .short = 接受
data_key_forget_office = 不再自动接收此站点的文件，并清除发送记录
    .short = 移除

## The Data tab

data_page_batches = 批次
data_page_series = 序列
data_page_jobs = 任务
data_page_sources = 数据源
data_page_offices = 站点
data_batch = 批次
data_number = #
data_when = 时间
data_who = 用户
data_what_changed = 变更
data_note = 说明
data_uid = 唯一编号
data_line = 行
data_job = 任务
data_error = 错误
data_office = 站点
data_heard = 最近收到
data_sent = 最近发送
data_key = 密钥
data_gap = 缺少文件
data_held = 待您接受
data_hidden = 已隐藏
data_corrected = 已更正
data_job_current = 最新
data_job_waiting = 等待中
data_job_failed = 失败
data_line_number = 第{$line}行
data_part = {$part}：{$value}
data_undone = 已撤销：{$note}
data_holds = 共{$series}个序列、{$quotes}条报价，截至{$last}。任何批次均可撤销。
data_holds_nothing = 还没有价格。按 i 选择文件：CSV、工作簿、HTML 表格或 JSON。保存前可先查看读取结果。
data_batch_footer = {$user}，{$time}：{$note}
data_batch_title = 批次{$batch}：{$source}
data_skipped = {$note}；跳过{$rows}行。
data_series = {$count ->
        [0] 还没有序列。按 i 导入价格文件。
       *[other] 共{$count}个序列，{$hidden}个已隐藏。重命名或合并后，沿用旧名的文件仍会正确归入。
    }
data_jobs_waiting = {$waiting ->
        [0] 所有结果均为最新。
       *[other] 还有{$waiting}项任务按此顺序运行，其间显示上次的结果。
    }
data_jobs_failed = {$failed}项任务失败，将在下一批次之后重试。
data_sources = {$count ->
        [0] 还没有保存的设置。文件需要补充信息时，在预览中按 s 保存，该数据源以后的文件便无需再填。
       *[other] 列与某数据源相同的文件，在此处和监视文件夹中均按其设置读取。
    }
data_offices = {$held ->
        [0] {$offices ->
            [0] 本站点名为“{$name}”，尚未交换过变更文件；可用 `cropdesk send FILE --to NAME` 生成。
           *[other] 本站点名为“{$name}”。监视文件夹会自动接收已接受站点的变更文件。
        }
       *[other] 监视文件夹中有{$held}个变更文件待您接受。
    }
data_office_key = 其文件以密钥 {$key} 签名。
data_office_unheard = 尚未收到此名称站点的文件。
data_office_forgotten = 已移除{$name}。其下一个文件须经人工接受。
data_quotes = 共{$count}条报价，最新在前；已更正{$corrected}条，存疑{$suspect}条，已剔除{$excluded}条。
data_history_title = {$name}，{$day}
data_history = 此报价的历次数值，最早在前。以最后一条未撤销且被采用的为准。
data_undid = {$note}。如需恢复，请撤销这次撤销。
data_nothing_changed = 未作更改：{$mistake}。
data_ask_fix = {$when}的正确价格（x 剔除，ok 确认）：
data_flag_ahead = 如何处理日期超前一周以上的行
data_ahead_skip = 跳过
data_ahead_keep = 保留
data_ask_path = 路径：
data_ask_part = 更改哪一项？
data_ask_new = 新的{$part}：
data_ask_merge = 将{$name}并入：
data_ask_factor = 由“{$from}”换算为“{$to}”，价格应乘以：
data_ask_last_day = 使用旧单位或旧币种的最后日期：
data_ask_rescale = 将{$last}及以前的价格乘以：
data_factor_not_number = 系数须为数字，如 0.01

## Opening and looking after a store

store_cannot_use = 无法使用数据库 {$path}
store_missing = {$path} 处没有数据库
store_is_folder = 这是文件夹；请指定文件
store_on_network = 它位于网络文件系统（{$kind}），两方同时写入可能损坏；请放在本地磁盘，通过 SSH 或 send 与 receive 共享
store_foreign = 这不是 cropdesk 数据库
store_damaged = 数据库已损坏；请从备份恢复
store_damaged_or_foreign = 文件已损坏，或不是 cropdesk 数据库
store_newer = 它由更新版本的 cropdesk 写入；请升级后打开
store_needs_migration = 它是只读的，须先由有写入权限的人打开一次
store_read_only = {$path} 为只读：可查看，不可更改
store_cannot_write = 无法写入 {$path}
store_bytes_damaged = 已存数据损坏
store_quotes_damaged = {$name}的报价已损坏；请从备份恢复
store_saved_damaged = 已保存的 {$name} 已损坏
store_backup_exists = {$path} 已存在；请指定新文件
store_backed_up = 已将数据库复制到 {$file}
store_fault_orphan = {$table} 中有一行的引用对象不存在
store_fault_quotes = {$product}的报价与写入时不符
store_check_failed = 数据库已损坏（{$faults}处）；请从备份恢复
store_check_passed = 正常：{$series}个序列，{$quotes}条报价
store_job_took = {$job}：{$seconds}秒
store_jobs_failed = {$failed}项任务失败
store_up_to_date = 全部为最新。
store_clause_next = {$first}；{$next}
store_about_file = {$file}：{$said}
watch_cannot = 无法监视 {$folder}
watch_sentence = {$said}。

## Batches and undo

store_no_batch = 没有批次{$batch}；可用 `cropdesk batches` 查看
store_already_undone = 批次{$batch}已撤销
store_nothing_to_undo = 您没有可撤销的命令；可用 `cropdesk batches` 查看所有人的批次
store_way_back = 如需恢复：cropdesk undo {$batch}
store_undone = 已撤销
store_withdrawn = 已撤回
store_overruled = 未采用
store_averaged = 已平均
store_fixed = 已更正
store_confirmed = 已确认
store_excluded = 已剔除
store_no_table = 没有名为“{$name}”的表；可用 `cropdesk consumers` 查看
store_erased_for_good = 批次{$batch}永久删除了一张表，无法撤销
store_erased_but_logged = 表已删除，但在关闭所有控制台和监视进程之前，数据库日志中仍留有副本

note_added = 新增{$added}条
note_corrected = 更正{$corrected}条
note_added_and_corrected = 新增{$added}条，更正{$corrected}条
note_repeats = 均为已有报价
note_typed_added = 录入{$product}{$day}的报价
note_typed_corrected = 更正{$product}{$day}的报价
note_typed_withdrawn = 撤回{$product}{$day}的报价
note_judged = {$verdict ->
        [excluded] 剔除{$name}{$day}的报价 {$price}
        [confirmed] 确认{$name}{$day}的报价 {$price}
       *[fixed] 将{$name}{$day}的报价更正为 {$price}
    }
note_renamed = {$converted ->
        [yes] 将{$name}改为{$to}，价格乘以 {$factor}
       *[no] 将{$name}改为{$to}
    }
note_merged = {$converted ->
        [yes] 将{$name}并入{$into}，价格乘以 {$factor}
       *[no] 将{$name}并入{$into}
    }
note_rescaled = 将{$name}{$last}及以前的价格乘以 {$factor}
note_hid = 隐藏{$name}
note_showed = 重新显示{$name}
note_combined_series = 综合价序列
note_noted = 为{$name}{$day}添加备注
note_limited = {$name}：{$limits}
note_placed = {$market}属于{$region}
note_placed_nowhere = {$market}不属于任何地区
note_set = {$name} = {$value}
note_changed = {$name} 已更改
note_reset = {$name} 恢复默认
note_posts = 新增{$added}条帖子{$updated ->
        [0] {""}
       *[other] ，更新{$updated}条
    }
note_bullish = 看涨：{$excerpt}
note_bearish = 看跌：{$excerpt}
note_neutral = 中性：{$excerpt}
note_words = 更改词表中的{$count}个词
note_consumers = {$table}：新增{$added}{$purchases ->
        [yes] 笔购买
       *[no] 位消费者
    }{$changed ->
        [0] {""}
       *[other] ，更改{$changed}条
    }
note_consumer_choices = {$table}：更改{$count}项列用途或名称
note_erased = 永久删除表{$table}
note_widened = 收到{$batches}个批次的其余市场
note_of_source = {$source}，{$note}
note_undid = {$restores ->
        [yes] 撤销批次{$batch}，即恢复：{$what}
       *[no] 撤销批次{$batch}：{$what}
    }

## Imports

store_imported = 新增{$added}，未变{$unchanged}，更正{$corrected}，跳过{$skipped}
store_imported_series = {$count}个序列
store_imported_repeated = 重复{$count}
store_imported_averaged = 取平均{$count}
store_imported_suspect = 存疑{$count}
store_imported_overruled = {$count}条仍是更正前的价格，以更正为准（--correct 可推翻其他文件的更正，`fix` 可推翻任何更正）
store_imported_posts = 新增{$added}条帖子{$examples ->
        [0] {""}
       *[other] ，{$examples}条训练样本
    }{$updated ->
        [0] {""}
       *[other] ，更新{$updated}条
    }；排除{$duplicates}条重复和{$adverts}条广告；跳过{$skipped}行
store_no_posts = 没有一行能读作帖子；第{$line}行：{$reason}
store_post_gone = 该帖子已不在数据库中
store_too_many_series = 第{$line}行：文件中的序列超过{$most}个；是否把编号列读成了品名或市场？
store_ask_market = 文件未注明市场，且会改动{$prices}个已存价格；若属另一市场，请加 --market NAME；若是更正，请加 --correct
store_ask_factor = 文件会使{$prices}个已存价格{$higher ->
        [yes] 乘以
       *[no] 除以
    }约 {$times}，像是另一币种或单位；若是，请用 --currency、--unit 或 --column 说明；若是更正，请加 --correct
store_ask_ahead = 有{$rows}行的日期远在今天之后，首个为第{$line}行的{$day}；请改正日期或本机时钟，或加 --ahead skip 或 --ahead keep
store_ask_currency = {$product}的价格已按无货币存入，再导入会重复。要注明货币，请先撤销那次导入（编号见 `cropdesk batches`）再重新导入；要两者都保留，请加 --correct
store_ask_period = {$product}已被改为{$every ->
        [week] 周度序列，而文件在{$day}所在周
       *[month] 月度序列，而文件在{$day}所在月
    }给出了第二条报价；请加 --variety NAME 单独保存日价，或加 --every {$every} 存入该序列
store_keep_or_skip = 请选择 keep 或 skip

## Fixes and edits

store_price_above_zero = 价格须大于零
store_never_quoted = {$name}从未有过{$date}的报价
store_no_quote = {$name}没有{$when}的报价
store_fix_future = {$day}尚未到来
store_fix_combined = {$name}由多个市场综合而成；请更正具体市场的报价
store_fix_done = {$verdict ->
        [excluded] {$name}：{$when}的 {$price} 已从所有分析中剔除。
        [confirmed] {$name}：{$when}的 {$price} 已确认。
       *[fixed] {$name}{$when}的价格现为 {$price}。
    }
store_fix_was = 原为 {$price}。
store_fix_added = 该日期原无报价；最后一次报价在{$last}。
store_fix_far = 这与{$when}的 {$price} 相差很大：如系笔误请撤销。
store_needs_product = 序列须有品名
store_same_name = 名称没有变化
store_name_taken = 该名称属于{$name}；请改为合并两者
store_factor_needs_unit = 使用系数须同时更改单位或币种；换算旧价格请用 `edit rescale`
store_factor_range = 系数须为 1e-15 至 1e15 之间的正数
store_merge_into_itself = 序列不能并入自身
store_merge_periods = 两个序列分别为{$one}和{$other}，无法合并
store_merge_needs_factor = {$from}按“{$from_unit}”计价，{$into}按“{$into_unit}”计价；请给出前者换算为后者的系数
store_rescale_nothing = 这不会改变{$name}的任何价格
store_rescaled_already = {$name}{$last}及以前的价格已换算过；如需更改系数，请先撤销该批次
store_place_off_the_map = 纬度须在 -90 至 90 之间，经度须在 -180 至 180 之间
store_note_empty = 备注不能为空
store_note_long = 备注最多{$most}个字符
store_limit_above_zero = 下限和上限须大于零
store_floor_below_ceiling = 下限须低于上限
store_limits_both = 下限 {$floor}，上限 {$ceiling}
store_limits_floor = 下限 {$floor}
store_limits_ceiling = 上限 {$ceiling}
store_limits_none = 无上下限

## Change files

exchange_contents = {$batches}个批次，{$quotes}条报价{$others ->
        [0] {""}
       *[other] 及{$others}项其他变更
    }
exchange_sent = {$contents}，{$bytes}字节。下次加 --since {$newest} 或 --since last 只发送更新的内容。
exchange_sent_to = {$contents}，{$bytes}字节，发往{$office}。送达并移走此文件后，下一个发往{$office}的文件只含更新的内容。
exchange_new_name = 尚未收到名为“{$name}”的站点的文件。若指{$others}，请用该名称，以免把它自己的批次发回去。
exchange_since_what = 请给出 `cropdesk batches` 中的编号，或 last
exchange_not_text = 变更文件不是文本；请指定文件或使用管道
exchange_would_replace = {$path} 已存在且不是变更文件；请另选文件名
exchange_no_market = 没有与“{$filter}”匹配的市场
exchange_too_much = 内容超出单个变更文件的容量；请先用 `cropdesk backup` 建立对方站点，再用 --since 发送其后的内容
exchange_nothing_new = 没有新内容
exchange_known = {$batches}个批次已存在
exchange_from = 来自{$office}
exchange_from_new = 来自新站点{$office}，密钥 {$key}
exchange_conflicts = {$count}处冲突待在“今日”中处理
exchange_gap = 有缺漏：缺少该站点此前的一个文件；请找到它，或请对方加 --since 0 重发
exchange_dry_run = {$file}：{$said}（试运行）
exchange_cannot_receive = 无法接收 {$file}
exchange_refused = {$files}个文件中有{$refused}个被拒收
exchange_hold_unsigned = 文件没有签名，暂不接收；如可信，请用 `cropdesk receive` 或在“数据”的“站点”页接受
exchange_hold_unknown = 文件来自未知站点“{$name}”（密钥 {$key}），暂不接收；请用 `cropdesk receive` 或在“数据”的“站点”页接受
exchange_hold_clock = 发送方的时钟为 {$time}，暂不接收；请对方校正时钟，并用 `cropdesk receive --accept` 接受此文件
exchange_own_office = 本站点名为“{$name}”，密钥 {$key}。
exchange_own_office_unsigned = 本站点名为“{$name}”。首次 `send` 时生成密钥。
exchange_no_office = 没有站点“{$name}”；可用 `cropdesk offices` 查看
exchange_name_length = 站点须有名称，且不超过{$most}个字符
exchange_not_change_file = 这不是 `cropdesk send` 生成的变更文件
exchange_cut_short = 文件不完整、已损坏或被改动，未接收任何内容；请对方重发
exchange_newer = 文件已损坏，或由更新版本的 cropdesk 写入；请升级后读取
exchange_too_large = 内容超过变更文件的上限 {$megabytes} MB
exchange_unsound = 文件内容有误，未接收任何内容
exchange_list_too_long = 其中一个列表超过{$most}行
exchange_stray_row = 有一行不属于任何批次或序列
exchange_text_too_long = 名称或说明过长
exchange_impossible_date = 有报价的日期不合理
exchange_impossible_price = {$day}的报价价格不合理
exchange_impossible_time = 有批次的时间不合理；发送方的时钟是否正确？
exchange_too_many_quotes = 有序列的报价过多
exchange_private_setting = 其中含有仅属于单个数据库的设置
exchange_unusable_setting = 其 {$name} 的取值在此无法使用
exchange_bad_post = 有帖子为空或过长
exchange_batch_twice = 有批次重复出现
exchange_uid_taken = 其中另一批次占用了唯一编号 {$uid}
