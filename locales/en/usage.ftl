## Around the commands' help, and mistakes on a command line. In English, clap has words of its own for these.

usage_dates_reversed = --from is after --to
