## Keys: sentiment

sentiment_key_bullish = Mark as bullish: the price will rise
    .short = bullish
sentiment_key_bearish = Mark as bearish: the price will fall
    .short = bearish
sentiment_key_neutral = Mark as neither
    .short = neutral
sentiment_key_skip = Leave this post unlabelled
    .short = skip
sentiment_key_add_word = Add a word of your own to the list
    .short = add
sentiment_key_posts = Read the posts of the period, with the words that decided each
    .short = posts
sentiment_key_responses = See what follows a rise in bullishness or attention
    .short = impulse
sentiment_key_label = Label posts, least certain first
    .short = label
sentiment_key_shock = Chart the next shock
    .short = shock
sentiment_key_picture = Next chart: one lag with its band, lags 1, 3 and 5, or chosen dates
    .short = chart
sentiment_key_diagnostics = Tests, parameters, volatility and the constant VAR
    .short = diagnostics
sentiment_key_earlier = The period, lag, date or page before
    .short = earlier
sentiment_key_later = The period, lag, date or page after
sentiment_key_every = By week or by month
    .short = week/month
sentiment_key_versus = See whether another market leads the selected series
    .short = versus
sentiment_key_words = Words from your posts that the list lacks
    .short = words
sentiment_key_classifiers = Compare classifiers on your labels
    .short = scoreboard
sentiment_key_prior = Switch between the learned prior and the paper's
    .short = prior

