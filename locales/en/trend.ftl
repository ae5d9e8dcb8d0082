## Keys: trend

trend_key_why = Show the reasons, and the price with its two modes
    .short = why
trend_key_all_series = Score all series, or only this one
    .short = all/one
trend_key_classes = Call in 2, 3, 4 or 5 classes
    .short = classes
trend_key_model = Choose the model
    .short = model
trend_key_scoreboard = Show the scoreboard, confusion matrix and calibration
    .short = scoreboard
trend_key_issued = Show the calls as they were issued
    .short = issued
trend_key_experiments = Run the paper's experiments on this series
    .short = experiments

## Settings

trend_setting_classes = How many classes a call chooses from, 2 to 5
trend_setting_model = The model whose calls are shown and issued
trend_setting_cuts = Class boundaries: each series' own, or percentages such as 2,8 (steady, sharp)
