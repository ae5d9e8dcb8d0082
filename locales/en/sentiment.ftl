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
    .short = what follows
sentiment_key_label = Label posts, least certain first
    .short = label
sentiment_key_shock = Chart the next finding
    .short = next
sentiment_key_picture = Next chart: one lag with its band, lags 1, 3 and 5, or chosen dates
    .short = chart
sentiment_key_diagnostics = Tests, parameters, volatility and the constant VAR
    .short = diagnostics
sentiment_key_earlier = The period, lag, date or page before
    .short = earlier
sentiment_key_later = The period, lag, date or page after
sentiment_key_every = By week or by month
    .short = week/month
sentiment_key_versus = See what follows a rise in another price, the weather or a currency
    .short = versus
sentiment_key_words = Words from your posts that the list lacks
    .short = new words
sentiment_key_classifiers = Compare classifiers on your labels
    .short = scoreboard
sentiment_key_set_aside = List the posts that were set aside as advertising
    .short = set aside
sentiment_key_restore = Count this post after all
    .short = bring back
sentiment_key_prior = Switch between the learned prior and the paper's
    .short = prior

## Terms and headings

sentiment_bullish = bullish
sentiment_bearish = bearish
sentiment_neutral = neutral
sentiment_bullishness = bullishness
sentiment_attention = attention
sentiment_topic = topic
sentiment_post = post
sentiment_posts = posts
sentiment_views = views
sentiment_replies = replies
sentiment_label = label
sentiment_by = by
sentiment_score = score
sentiment_word = word
sentiment_words = words
sentiment_weight = weight
sentiment_margin = margin
sentiment_uses = uses
sentiment_accuracy = accuracy
sentiment_seconds = seconds
sentiment_trained = trained
sentiment_tested = tested
sentiment_desk = desk
sentiment_file = file
sentiment_classifier = classifier
sentiment_built_in = built-in
sentiment_word_list = word list
sentiment_linear_svm = linear SVM
sentiment_rbf_svm = RBF SVM
sentiment_logistic = logistic regression
sentiment_neighbours = nearest neighbours
sentiment_tree = decision tree
sentiment_forest = random forest
sentiment_title_about = About
sentiment_title_posts = Posts
sentiment_title_date = Date
sentiment_title_leans = Leans
sentiment_title_views = Views
sentiment_title_text = Text
sentiment_title_model = Model
sentiment_title_right = Right
sentiment_title_range = 95% range
sentiment_title_seconds = Seconds
sentiment_range = {$low} to {$high}

## Why there is no result

sentiment_no_posts = there are no dated posts: add some with `cropdesk import posts FILE`
sentiment_no_topic = no posts are about "{$wanted}"; there are posts under {$topics}
sentiment_no_labels = needs posts labelled bullish and bearish: import a file with a label column
sentiment_unfitted = the {$learner} could not be fitted to these examples
sentiment_no_such_post = there is no post {$id}; `cropdesk sentiment posts --set-aside` lists them
sentiment_no_proposals = no words to propose: it takes a few hundred posts that use listed words
sentiment_choose_lean = choose bullish, bearish or neutral
sentiment_write_word = write a word and its side, such as frost=bullish
sentiment_write_pair = write WORD=MEANING, each of 1 to {$most} characters, such as lasun=garlic
sentiment_empty = There are no dated posts yet. Import forum posts or news in English or Chinese: a table with a date and a text, JSON Lines or an RSS feed. Without posts, press v to see what follows a rise in another price, the weather or a currency.

## The index

sentiment_every_topic = all
sentiment_all_posts = all posts
sentiment_posts_about = posts about {$topic}
sentiment_index_title = {$topic}, by {$every}
sentiment_updating = updating
sentiment_price_of = price of {$series}
sentiment_unpriced = no prices for it
sentiment_unmentioned = No posts about {$product}.
sentiment_week_of = The week of {$day}
sentiment_partly_covered = {$when} (partly covered)
sentiment_period_empty = {$when}: no posts.
sentiment_period_bullish = {$when}: posts lean bullish, {$bullish} to {$bearish}, with {$neutral} neutral.
sentiment_period_bearish = {$when}: posts lean bearish, {$bearish} to {$bullish}, with {$neutral} neutral.
sentiment_period_unclear = {$when}: no clear lean; {$bullish} bullish, {$bearish} bearish, {$neutral} neutral.
sentiment_chart_balance = Bullish less bearish, as a share of posts
sentiment_chart_attention = {$viewed ->
    [yes] Attention: change in views
   *[no] Attention: change in posts
}
sentiment_chart_price = Price change

## Which classifier is in use, and why

sentiment_by_list = Judged by the word list alone.
sentiment_by_list_few = Judged by the word list alone: learning takes {$fewest} labels a side, and there {$labels ->
    [one] is 1 in all.
   *[other] are {$labels} in all.
}
sentiment_by_list_unbeaten = Judged by the word list, which {$labels} labels have not clearly beaten: it got {$list} of them right, and a model trained on them {$model}.
sentiment_by_gaps = Judged by the word list, and where that is silent by a model trained on {$labels} labels: {$model} right in cross-validation, against {$list} alone.
sentiment_by_doubts = Judged by the word list, and where that is unsure by a model trained on {$labels} labels: {$model} right in cross-validation, against {$list} alone.
sentiment_by_model = Judged by a model trained on {$labels} labels: {$model} right in cross-validation, against {$list} for the word list.
sentiment_classifiers_title = Classifiers
sentiment_scored = Scored on {$tested} labelled bullish or bearish, after training on {$trained} others.
sentiment_scored_list = Scored on {$tested} labelled bullish or bearish. The other models need ten labels of each side.

## Posts

sentiment_posts_title = Reading {$posts}
sentiment_posts_order = {$viewed ->
    [yes] most read first
   *[no] newest first
}
sentiment_posts_cut = {$viewed ->
    [yes] the {$count} most read
   *[no] the {$count} newest
}
sentiment_labelled = {$by_person ->
    [yes] Labelled {$lean} at the desk.
   *[no] Labelled {$lean} in its file.
}
sentiment_reads_as = {$explained ->
    [yes] Reads as {$lean}:
   *[no] Reads as {$lean}: no telling words.
}
sentiment_labelling_title = Labelling {$posts}
sentiment_labelled_now = {$count} labelled now
sentiment_labelling_question = Does it point to a higher price or a lower? Bad news for the crop is bullish.
sentiment_retrains = It is checked again as you go.
sentiment_none_waiting = No post is waiting for a label.

## Posts set aside

sentiment_set_aside = {$count ->
    [one] 1 advert is set aside.
   *[other] {$count} adverts are set aside.
}
sentiment_set_aside_command = {$count ->
    [one] 1 advert is set aside: see `cropdesk sentiment posts --set-aside`.
   *[other] {$count} adverts are set aside: see `cropdesk sentiment posts --set-aside`.
}
sentiment_set_aside_title = Set aside as advertising
sentiment_set_aside_about = {$any ->
    [yes] These are in no index. Bring back any that is market news.
   *[no] No post is set aside.
}
sentiment_restore_advice = Bring one back with `cropdesk sentiment restore POST`.
sentiment_restored = {$count ->
    [one] 1 post brought back
   *[other] {$count} posts brought back
}

## The word list

sentiment_words_title = New words
sentiment_words_about = These keep the company of listed words in your posts. Mark those that point one way.
sentiment_words_foot = Score: mean likeness to that side's words. Margin: its lead over the other side. Most are false leads.
sentiment_words_none = None yet: it takes a few hundred posts.
sentiment_ask_word = A word and its side, as in frost=bullish:
sentiment_word_saved = "{$word}" is now {$lean}
sentiment_words_changed = {$count ->
    [one] 1 word changed
   *[other] {$count} words changed
}
sentiment_proposals_advice = Most are false leads. Keep a good one with `cropdesk sentiment lexicon --add WORD=bullish`.
