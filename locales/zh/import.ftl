## Why a line was skipped.

import_skip_total = 合计行
import_skip_forecast = 预测值
import_skip_long_period = 季度或年度数据
import_skip_hidden = 隐藏行
import_skip_far_apart = 与同一序列当天的另一价格相差悬殊
import_skip_overflow = 单元格比表头多；单元格内含分隔符时需加引号
import_skip_no_product = 没有品名
import_skip_long_name = 名称 { $name } 超过 { $limit } 个字符的上限
import_skip_no_price = 没有价格
import_skip_zero = 零不是价格
import_skip_negative = 价格小于零
import_skip_too_large = 数值过大，不是价格
import_skip_percentage = 百分比不是价格
import_skip_not_price = { $cell } 不是价格
import_skip_other_unit = 价格按 { $price } 计，但该行的单位是 { $row }
import_skip_not_number = { $cell } 不是数字
import_skip_not_with_point = 本列以点作小数点，{ $cell } 不是有效数字
import_skip_not_with_comma = 本列以逗号作小数点，{ $cell } 不是有效数字
import_skip_doubtful_mark = 本列混用两种小数点，无法判断 { $cell } 是小数还是千分位
import_skip_backward_range = 区间 { $cell } 前大后小
import_skip_not_positive = 指数和汇率必须大于零
import_skip_rate_of_change = 是涨跌幅，不是指数
import_skip_no_date = 没有日期
import_skip_no_such_date = 该日期不存在
import_skip_not_date = { $cell } 不是日期
import_skip_day_or_month = { $cell } 可能日在前，也可能月在前；请加 --date-order dmy 或 mdy
import_skip_january_or_october = { $cell } 可能是 1 月，也可能是少了零的 10 月
import_skip_over_year_ahead = { $date } 在一年以后
import_skip_future = { $date } 是未来的日期
import_skip_no_text = 没有正文
import_skip_no_date_or_label = 既无日期也无标签
import_skip_not_label = 标签 { $cell } 不是看涨、看跌或中性
import_skip_not_count = { $cell } 不是计数
import_skip_no_customer = 没有客户
import_skip_note = 是备注
import_skip_no_values = 没有任何取值
import_skip_preview = 是问卷的预览或测试
import_skip_under = { $column } 列：{ $reason }

## Questions and their hints.

import_question = { $unclear }；请加 { $hints }
import_hint_or = { $first }，或 { $next }
import_on_line = 第 { $line } 行：{ $text }
import_and_more = { $named } 及另外 { $more } 个
import_ask_date_order = 日期 { $cell } 有不止一种读法
import_ask_day_or_year = { $cell } 可能是某年某月，也可能是不带年份的某日
import_ask_date_without_year = 日期 { $cell } 没有年份
import_ask_against_order = { $cell } 不符合 { $order } 顺序
import_ask_mixed_orders = 日期顺序不一致：多数符合 { $order }，但 { $cell } 不符合
import_ask_swapped_dates = 电子表格似乎对调了 12 日及以前日期的日和月，其余日期仍是文本
import_ask_no_dates = { $columns } 中没有日期列
import_ask_not_dates = { $column } 列的 { $cell } 不是日期
import_ask_two_dates = 标题写的是 { $title }，文件名却是 { $name }
import_ask_no_year = 没有年份列
import_ask_no_month = 各列像是某一个月的各天
import_ask_over_new_year = 月份跨年，但没有年份列
import_ask_yearly = 数据只有年份，而序列须为日度、周度或月度
import_ask_crop_years = { $columns } 是作物年度，文件未说明从几月开始；请加一列公历年份
import_ask_weeks_of_months = 按月计的周次没有确定日期；请加一列日期
import_ask_undated = { $columns } 夹在各日期列之间，但表头无法读作日期
import_ask_same_date = { $columns } 这两列会使同一序列在同一日期有两个价格
import_ask_decimal = 无法判断 { $cell } 是小数还是千分位
import_ask_no_product = 文件没有写品名
import_ask_what_is_across = 无法判断 { $columns } 是品名还是市场
import_ask_no_numbers = 没有可作价格的数字列；各列为 { $columns }
import_ask_which_prices = 无法判断 { $columns } 中哪些是价格
import_ask_swapped_headers = 多数行的最低价、价格、最高价大小颠倒，表头似乎错位
import_ask_prices_left_out = { $columns } 看起来也是价格，却不会被读入
import_ask_parted = 第 { $one } 行和第 { $other } 行将合为一个均价，但 { $column } 分别是 { $first } 和 { $second }
import_ask_far_apart = 第 { $one } 行和第 { $other } 行给出同一序列同一天的 { $low } 和 { $high }，相差悬殊，又无从区分
import_ask_hidden_row = 此行已隐藏，却将与第 { $shown } 行取平均
import_ask_side_by_side = 两张表左右并排；请改为上下排列
import_ask_second_table = 这里开始另一张列不同的表；请另存为单独的文件
import_ask_which_text = 无法判断 { $columns } 中哪一列是正文
import_ask_no_dates_or_labels = { $columns } 中没有日期列或标签列（`cropdesk sentiment label` 可只评分而不入库）
import_ask_no_figures = { $columns } 中没有数值列
import_ask_two_figures = 第 { $one } 行和第 { $other } 行给出 { $name } 同一日期的两个数值
import_ask_which_currency = 文件没有说明这是哪种货币对美元的汇率
import_ask_which_source = 文件的列与已保存的数据源相同，但从文件名看不出属于哪一个
import_hint_reading = { $flags }（读作 { $reading }）
import_hint_order_that_fits = { $flags }（跳过不符合的日期）
import_hint_swap_back = { $flags }（调换回来）
import_hint_number_is_year = { $flags }（若数字是年份）
import_hint_last_date = { $flags }（填文件中最晚的日期）
import_hint_day_in_month = { $flags }（填该月任意一天）
import_hint_day_in_year = { $flags }（填该年任意一天）
import_hint_date_of_file = { $flags }（若各行都是这一天）
import_hint_products_across = { $flags }（若每列是一个品名）
import_hint_markets_across = { $flags }（若每列是一个市场）
import_hint_roles = { $flags }（若确实如此）
import_hint_each_column = { $flags }（每列写一次）
import_hint_column = { $flags }（若有这样一列）
import_hint_keep_apart = { $flags }（分开保存）
import_hint_average_across = { $flags }（仅当它们是同一商品的价格）
import_hint_leave_out = { $flags }（不读入）
import_hint_skip_far_apart = { $flags }（跳过这些天）
import_hint_skip_hidden = { $flags }（跳过隐藏行）
import_hint_read_hidden = { $flags }（照常读入）
import_hint_sheet = { $flags }（改读该工作表）
import_hint_source = { $flags }（若来自该数据源）

## Files that cannot be read.

import_standard_input = 标准输入
import_cannot_open = 无法打开文件
import_is_folder = 这是文件夹；请指定其中的文件
import_no_temporary_file = 无法创建临时文件
import_cannot_unpack = 无法解压文件
import_zip_damaged = 工作簿或 zip 文件已损坏或不完整
import_zip_of_many = zip 文件含有 { $count } 个文件；请解压后逐个指定
import_is_pdf = 这是 PDF；请把其中的表格另存为 CSV 或工作簿
import_not_a_table = 这不是表格：既非文本，也非工作簿
import_no_table = 文件中没有表格
import_empty = 文件是空的
import_no_rows = 文件只有表头，没有数据行
import_workbook_damaged = 工作簿已损坏、不完整或设有密码
import_json_damaged = 无法读取 JSON
import_json_line = 第 { $line } 行不是一条完整的 JSON 记录
import_feed_damaged = 订阅源已损坏
import_page_cut_short = 网页在表格中途结束，内容不完整
import_quote_never_closed = 第 { $line } 行的引号始终没有闭合
import_quote_not_closed = 第 { $line } 行：{ $cell } 前的引号没有在本行闭合
import_no_price = 没有一行含有价格
import_no_readable_price = 没有一行含有可读的价格；第 { $line } 行：{ $reason }
import_no_figure = 没有一行含有数值
import_no_readable_figure = 没有一行含有可读的数值；第 { $line } 行：{ $reason }
import_open_labels = { $column } 列的标签含有 { $code }，含义不明；请写成 bullish、bearish、neutral，或 1、-1、0
import_limit_file = 文件超过 { $limit } MB 的上限；请拆成较小的文件
import_limit_document = 工作簿、网页或 JSON 超过 { $limit } MB 的上限；请拆分或另存为 CSV
import_limit_unpacked = 解压后超过 { $limit } MB 的上限；请拆成较小的文件
import_limit_text_run = 网页中有一段文字超过 { $limit } MB 的上限
import_limit_cells = 文件超过 { $limit } 个单元格的上限；请另存为 CSV
import_limit_tables = 文件超过 { $limit } 张表的上限
import_limit_columns = 第 { $line } 行超过 { $limit } 列的上限
import_limit_cell = 第 { $line } 行有单元格超过 { $limit } kB 的上限
import_limit_line = 第 { $line } 行超过 { $limit } MB 的上限，或有引号始终没有闭合
import_limit_series = 文件中的序列超过 { $limit } 个的上限；请检查各列的角色

## Answers that cannot be right.

import_which_kind = 未说明数值的类别；请加 --kind cpi、rate、weather 或 other
import_unknown_encoding = { $name } 不是已知的编码；可试 utf-8、gbk、big5、euc-kr 或 windows-1252
import_no_such_sheet = 没有工作表 { $name }；现有 { $sheets }
import_no_such_column = 没有 { $name } 列；现有 { $columns }
import_no_such_role = { $name } 不是 --column 的角色；可选 { $roles }
import_no_such_header_line = --header-line { $line }：该行是空行，或离文件开头太远
import_two_roles = --column 给 { $column } 指定了两个角色
import_bad_delimiter = 请给出一个 ASCII 字符，或 "tab"
import_bad_column = 请写成 角色=列名，如 price=Modal 或 date=3

## What an import understood, assumed and left out.

import_format_workbook = 工作簿
import_format_tabs = 制表符分隔，{ $encoding }
import_format_delimited = 以 { $delimiter } 分隔的 CSV，{ $encoding }
import_sample_roles = 读入的列：{ $roles }。
import_sample_quote = 第 { $line } 行读作：{ $series }；{ $date }；{ $amount }。
import_sample_range = 第 { $line } 行读作：{ $series }；{ $date }；{ $amount }（{ $low } 至 { $high }）。
import_sample_indicator = { $name }：{ $first } 至 { $last } 共 { $count } 个{ $every ->
        [week] 周度
        [month] 月度
       *[day] 日度
    }数值，最新为 { $value }。
import_sample_more_indicators = 另有 { $count } 个指标。
import_note_own_dates = 文件自带日期，--date 只用来补全缺少年份的日期。
import_note_other_dates = 日期取自 { $column }；如要用另一列，请加 { $flag }。
import_note_crop_year = 1 月及以后的月份按次年处理。
import_note_period = 各行均按 { $period } 处理。
import_note_date_in_title = 日期 { $date } 取自标题。
import_note_date_in_name = 日期 { $date } 取自文件名。
import_note_product_column = 品名取自 { $column }。
import_note_product_in_title = 品名 { $product } 取自标题；可用 --product 另行指定。
import_note_flag_unused = { $flag } 取自 { $columns }；--{ $flag } 只填补其中的空单元格。
import_note_blocks = 各区块的名称相互重复，因此区块标题是序列名称的一部分。
import_note_carried = { $columns } 中的空单元格和“同上”沿用上一行。
import_note_unread = 未读入：{ $columns }。
import_note_other_sheets = 只读了工作表 { $read }。{ $others } 请用 --sheet 读取。
import_note_averaged_across = 同一序列同一天、{ $column } 不同的行已取平均；如要分开，请加 { $flags }。
import_note_far_apart = 有 { $count } 个报价是相差悬殊的几行的均值，如第 { $one } 行和第 { $other } 行；--repeats skip 可将其跳过。
import_note_hidden = 读入了 { $count } 个隐藏行；--hidden skip 可将其跳过。
import_note_rate = 由 { $column } 的美元价得出 { $currency } 的汇率。
import_note_flat_rate = { $column } 的美元价各年都用同一汇率，因此不据此得出 { $currency } 的汇率。
import_note_cross_rates = 文件是对第三种货币的汇率，已各自除以其中的美元汇率。
import_note_name_base = 用 --currency 指明该货币，它也会得到汇率。
import_note_dollar_only = 文件给出各货币折合多少 { $currency }，因此只保留美元的汇率。
import_note_feed = 按订阅源读取，各帖子的日期以订阅源所写为准。
import_note_zero_is_bearish = 标签只有 0 和 1，因此 0 读作看跌。
import_note_cells_left_out = 保留的帖子中有 { $count } 个单元格未读入，如第 { $line } 行：{ $reason }。
import_note_undated_posts = 有 { $count } 个帖子没有日期；可用 --date 指定。

## Saved answers.

import_source_damaged = 已保存的 { $name } 已损坏
import_no_such_source = 没有已保存的数据源 { $name }；`cropdesk sources` 可列出全部
import_source_name_length = 数据源须有名称，且不超过 { $limit } 个字符
import_source_saved = 已保存为 { $name }：列相同的文件无需再加参数。
import_source_saved_by_name = 已保存为 { $name }：列相同、文件名除日期外也相同的文件无需再加参数。
import_source_forgotten = 已删除 { $name } 的设置。
import_source_recalled = 按 { $name } 保存的设置读取：{ $flags }
import_no_sources = 还没有保存的设置。导入时加 --save NAME 即可保存。
import_column_answers = 设置

## The commands.

import_done = { $file }：{ $summary }
import_done_as_batch = { $file }：{ $summary }（批次 { $batch }）
import_done_dry = { $file }：{ $summary }（试运行，未作更改）
import_some_failed = { $count } 个文件中有 { $failed } 个未能导入
import_skipped_lines = 行号 { $lines }：{ $reason }
import_other_reasons = 另有 { $count } 种原因
import_skipped_are_listed = `cropdesk batches { $batch }` 可列出跳过的行。
import_watch_with_date = --date 会使每天的文件都用同一个日期
import_watch_current = 全部已是最新。
import_watching = 正在监视 { $folder }。按 Ctrl-C 停止。
import_column_file = 文件
import_column_batch = 批次
import_column_added = 新增
import_column_unchanged = 未变
import_column_corrected = 更正
import_column_skipped = 跳过
import_column_suspect = 存疑
import_column_summary = 摘要

## The Data tab's choice of a file, and its preview.

import_files_heading = 选择要预览的文件
import_files_order = 最新的在前
import_files_empty = 此文件夹是空的。
import_files_cannot_list = 无法列出 { $folder }
import_column_size = kB
import_column_changed = 修改时间
import_column_header = 列
import_column_role = 读作
import_column_cells = 前几格
import_column_line = 行号
import_column_skipped_because = 跳过原因
import_kind_prices = 价格
import_kind_posts = 帖子
import_kind_consumers = 消费者
import_kind_indicators = 指标
import_your_answers = 你的设置：{ $flags }
import_ready = 可以导入。
import_would_give = 导入结果将是：{ $summary }。
import_not_yet = 还不能导入：
import_how_to_answer = 按 a 回答，或按 Enter 指定某列的角色。
import_cannot_yet = 文件还无法读取，请看上方的提示。
import_nothing_skipped = 没有跳过的行。
import_no_quotes = 没有可显示的报价。
import_prompt_source = 数据源名称：
import_prompt_role = 这一列是：
import_prompt_answer = 回答：
import_prompt_column = 哪一列？
import_automatic = 自动
import_no = 否
import_yes = 是
import_flag_product = 品名（文件未写明时）
import_flag_variety = 品种或等级
import_flag_market = 市场
import_flag_region = 市场所在地区
import_flag_level = 环节，如批发或零售
import_flag_unit = 计价单位，如 kg
import_flag_currency = 货币
import_flag_every = 每个报价的周期：day、week 或 month
import_flag_date = 各行的日期（文件未写明时）
import_flag_date_order = 年月日的顺序
import_flag_decimal = 小数点符号
import_flag_across = 表头是品名、市场还是品种
import_flag_repeats = 同一序列同一天的多行如何处理
import_flag_hidden = 隐藏行如何处理
import_flag_sheet = 要读取的工作表或表格
import_flag_header_line = 表头所在行；没有表头填 0
import_flag_encoding = 文本编码，如 gbk 或 windows-1252
import_flag_delimiter = 单元格之间的字符，或 "tab"
import_flag_kind = 文件的内容
import_flag_source = 沿用哪个已保存数据源的设置
import_flag_correct = 文件是否更正已存价格（不论多少）
