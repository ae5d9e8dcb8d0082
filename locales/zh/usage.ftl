## Around the commands' help, and mistakes on a command line.

usage_heading = 用法:
usage_commands = 命令
usage_arguments = 参数
usage_options = 选项
usage_default = [默认：{$value}]
usage_choices = [可选：{$values}]
usage_variable = [环境变量：{$name}]
usage_unknown = 无法识别 {$word}
usage_nearest = 是不是想输入 {$word}？
usage_missing = 缺少 {$argument}
usage_bad_value = {$argument} 不能取“{$value}”
usage_conflict = {$argument} 不能与 {$other} 同时使用
usage_see_help = 加上 --help 可查看用法。
usage_dates_reversed = --from 晚于 --to
