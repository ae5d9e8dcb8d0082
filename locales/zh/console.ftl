## The frame

tab_today = 今日
tab_prices = 价格
tab_trend = 趋势
tab_outlook = 展望
tab_sentiment = 舆情
tab_groups = 分组
tab_consumers = 客群
tab_data = 数据
key_name = { $key ->
    [enter] 回车
    [space] 空格
    [left] 向左
    [right] 向右
    [up] 向上
    [down] 向下
    [backspace] 退格
   *[other] {$key}
}
detour_back = 返回{$tab}
status_simulated = 模拟数据
status_read_only = 只读
status_read_only_stale = 只读，结果已过时
status_running = {$job}计算中
status_steps = {$job} {$done}/{$total}
status_failed = {$job}计算失败
help_this_view = {$tab}：本页按键
help_everywhere = 通用按键（中文由模型翻译）
help_tabs = 切换标签页
help_more = 向下还有
help_back = 返回
help_quit = 退出
console_working = 计算中……
console_working_steps = 计算中：{$done}/{$total}
console_no_prices = 还没有价格。先按 8，再按 a 从发布方拉取价格，或按 i 导入文件。也可以在命令行中：
console_store_lost = 已无法跟踪数据库的变化：{$error}
console_slow_link = 当前连接较慢。用 `cropdesk --lean` 启动，可减少流量。
console_needs_terminal = 控制台需要终端（通过 SSH 时请加 -t）；`cropdesk --help` 列出所有命令
chart_nothing_to_draw = 这段时间没有可画的数据。

## Lists

list_place = {$first}-{$last}/{$count}
list_inactive = D：停报 {$inactive} 个
list_no_match = 没有匹配项。按 Esc 显示全部。
sort_by = 已按{$column}{ $falling ->
    [yes] 降序
   *[no] 升序
}排列。< 反向，> 换下一列。
sort_usual = 已恢复默认顺序。
sort_nothing = 本页没有可排序的列表。
scope_everything = 全部序列
scope_watchlist = 我的关注
scope_region = {$region}（地区）
scope_set = 各页现在只显示：{$scope}。按 Esc 显示全部。
scope_dropped = 已显示全部序列。
inactive_shown = 已同时列出 {$count} 个停报序列（已下市或不在产季）。
inactive_hidden = 已隐去 {$count} 个停报序列，用 / 仍可找到。
watch_added = 已关注{$name}。按 W 只看关注。
watch_removed = 已取消关注{$name}。
watch_empty = 还没有关注任何序列。按 * 关注所选序列。

## Prompts, exports and copies

prompt_choose = 输入文字筛选，回车选定
prompt_find = 查找：
prompt_action = 操作：
prompt_scope = 只显示：
prompt_export = 导出到（.csv .xlsx .json .txt）：
export_no_table = 本页没有可导出的表格。
export_exists = {$path} 已存在，请换一个文件名
export_wrote = 已将 {$rows} 行写入 {$path}
copy_no_table = 本页没有可复制的表格。
copy_too_large = 表格太大，无法复制；请导出。
copy_asked = 已请终端把 {$rows} 行放入剪贴板。若无法粘贴，请按 E 导出。
copy_in_tmux = 已将 {$rows} 行放入 tmux 的粘贴缓冲区；tmux 允许时也会放入剪贴板。
copy_tmux_refused = tmux 未接收复制内容，请按 E 导出

## The user's files and flags

theme_unknown = 没有名为“{$name}”的主题；可选 {$known}
theme_unknown_style = “{$word}”不是颜色，也不是 `bold`、`dim`、`italic`、`underlined` 或 `reversed`
keys_mistake = {$path} 第 {$line} 行：{$mistake}
keys_unknown_tab = 没有名为“{$name}”的标签页
keys_unknown_action = {$tab} 没有“{$name}”这个操作；`cropdesk keys` 列出所有操作
keys_unknown_key = 没有名为“{$name}”的按键
column_tab = 标签页
column_action = 操作
column_keys = 按键

## Keys that work everywhere

global_key_find = 按品名、拼音、英文名、市场或地区查找
    .short = 查找
global_key_sort = 按下一列排序
    .short = 排序
global_key_reverse = 反向排序
global_key_watch = 关注或取消关注所选序列
global_key_watchlist = 只看关注，或看全部
global_key_scope = 只看一个市场或地区
global_key_inactive = 列出或隐去停报序列
global_key_back = 返回，或取消筛选
global_key_next_day = 进入模拟的下一天
    .short = 下一天
global_key_export = 把表格导出为文件
global_key_copy = 复制表格
global_key_palette = 按名称选择任一操作
global_key_tab_1 = 转到今日
global_key_tab_2 = 转到价格
global_key_tab_3 = 转到趋势
global_key_tab_4 = 转到展望
global_key_tab_5 = 转到舆情
global_key_tab_6 = 转到分组
global_key_tab_7 = 转到客群
global_key_tab_8 = 转到数据
global_key_next_tab = 下一个标签页
global_key_previous_tab = 上一个标签页
global_key_up = 上移
global_key_down = 下移
global_key_page_up = 上翻一页
global_key_page_down = 下翻一页
global_key_first = 到第一行
global_key_last = 到最后一行
global_key_help = 显示按键
    .short = 帮助
global_key_redraw = 重绘屏幕
global_key_suspend = 挂起
global_key_quit = 退出
