## Around the commands' help, and mistakes on a command line. In English, clap has words of its own for these.

usage_heading = Usage:
usage_commands = Commands
usage_arguments = Arguments
usage_options = Options
usage_default = [default: {$value}]
usage_choices = [possible values: {$values}]
usage_variable = [env: {$name}]
usage_unknown = there is no {$word} here
usage_nearest = did you mean {$word}?
usage_missing = {$argument} is needed
usage_bad_value = "{$value}" will not do for {$argument}
usage_conflict = {$argument} cannot be used with {$other}
usage_see_help = For more, add --help.
usage_dates_reversed = --from is after --to
