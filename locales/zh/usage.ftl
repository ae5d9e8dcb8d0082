## Around the commands' help, and mistakes on a command line.

usage_dates_reversed = --from 晚于 --to
