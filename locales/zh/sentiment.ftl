## Keys: sentiment

sentiment_key_bullish = 标为看涨：价格将上涨
    .short = 看涨
sentiment_key_bearish = 标为看跌：价格将下跌
    .short = 看跌
sentiment_key_neutral = 标为中性
    .short = 中性
sentiment_key_skip = 这条帖子暂不标注
    .short = 跳过
sentiment_key_add_word = 向词表添加自己的词
    .short = 添加
sentiment_key_posts = 阅读本期帖子及判定依据
    .short = 帖子
sentiment_key_responses = 查看看涨情绪或关注度上升之后的价格
    .short = 后续影响
sentiment_key_label = 标注帖子，最没把握的在前
    .short = 标注
sentiment_key_shock = 画出下一条结论
    .short = 下一条
sentiment_key_picture = 换图：单期及区间，1、3、5 期，或指定日期
    .short = 换图
sentiment_key_diagnostics = 检验、参数、波动率和常系数向量自回归
    .short = 诊断
sentiment_key_earlier = 上一期、上一个滞后期、日期或上一页
    .short = 往前
sentiment_key_later = 下一期、下一个滞后期、日期或下一页
sentiment_key_every = 按周或按月
    .short = 周/月
sentiment_key_versus = 查看其他价格、天气或汇率上升之后的价格
    .short = 对比
sentiment_key_words = 帖子里有、词表里没有的词
    .short = 新词
sentiment_key_classifiers = 用你的标注比较各分类器
    .short = 成绩
sentiment_key_set_aside = 列出被当作广告搁置的帖子
    .short = 已搁置
sentiment_key_restore = 仍然计入这条帖子
    .short = 恢复
sentiment_key_prior = 在学习型先验和论文先验之间切换
    .short = 先验

## Terms and headings

sentiment_bullish = 看涨
sentiment_bearish = 看跌
sentiment_neutral = 中性
sentiment_bullishness = 看涨情绪
sentiment_attention = 关注度
sentiment_topic = 话题
sentiment_post = 帖号
sentiment_posts = 帖子数
sentiment_views = 阅读量
sentiment_replies = 回复数
sentiment_label = 倾向
sentiment_by = 判定者
sentiment_score = 得分
sentiment_word = 词
sentiment_words = 依据
sentiment_weight = 权重
sentiment_margin = 差距
sentiment_uses = 次数
sentiment_accuracy = 准确率
sentiment_seconds = 秒
sentiment_trained = 训练数
sentiment_tested = 测试数
sentiment_desk = 本站
sentiment_file = 文件
sentiment_classifier = 分类器
sentiment_built_in = 内置
sentiment_word_list = 词表
sentiment_linear_svm = 线性支持向量机
sentiment_rbf_svm = 径向基支持向量机
sentiment_logistic = 逻辑回归
sentiment_neighbours = 最近邻
sentiment_tree = 决策树
sentiment_forest = 随机森林
sentiment_title_about = 话题
sentiment_title_posts = 帖子
sentiment_title_date = 日期
sentiment_title_leans = 倾向
sentiment_title_views = 阅读量
sentiment_title_text = 内容
sentiment_title_model = 模型
sentiment_title_right = 准确率
sentiment_title_range = 95% 区间
sentiment_title_seconds = 秒
sentiment_range = {$low} 至 {$high}

## Why there is no result

sentiment_no_posts = 还没有带日期的帖子：请用 `cropdesk import posts FILE` 导入
sentiment_no_topic = 没有关于“{$wanted}”的帖子；现有话题：{$topics}
sentiment_no_labels = 需要标为看涨和看跌的帖子：请导入带标注列的文件
sentiment_unfitted = {$learner}无法拟合这些样本
sentiment_no_such_post = 没有第 {$id} 号帖子；可用 `cropdesk sentiment posts --set-aside` 查看
sentiment_no_proposals = 没有可推荐的词：需要几百条用到词表中词语的帖子
sentiment_choose_lean = 请选择看涨、看跌或中性
sentiment_write_word = 请写出词和它的倾向，如：霜冻=看涨
sentiment_write_pair = 请写成“词=含义”，各 1 至 {$most} 个字，如：独头蒜=大蒜
sentiment_empty = 还没有带日期的帖子。可导入中文或英文的论坛帖子、新闻：含日期和内容的表格、JSON Lines 或 RSS 订阅均可。没有帖子时，按 v 可查看其他价格、天气或汇率上升之后的价格。

## The index

sentiment_every_topic = 全部
sentiment_all_posts = 全部帖子
sentiment_posts_about = 关于{$topic}的帖子
sentiment_index_title = {$every ->
    [week] {$topic}，按周
   *[month] {$topic}，按月
}
sentiment_updating = 更新中
sentiment_price_of = {$series}的价格
sentiment_unpriced = 没有对应的价格
sentiment_unmentioned = 没有关于{$product}的帖子。
sentiment_week_of = {$day}当周
sentiment_partly_covered = {$when}（不满一期）
sentiment_period_empty = {$when}：没有帖子。
sentiment_period_bullish = {$when}：帖子偏看涨，{$bullish} 比 {$bearish}，另有 {$neutral} 条中性。
sentiment_period_bearish = {$when}：帖子偏看跌，{$bearish} 比 {$bullish}，另有 {$neutral} 条中性。
sentiment_period_unclear = {$when}：倾向不明；看涨 {$bullish}，看跌 {$bearish}，中性 {$neutral}。
sentiment_chart_balance = 看涨减看跌，占帖子的比例
sentiment_chart_attention = {$viewed ->
    [yes] 关注度：阅读量的变化
   *[no] 关注度：帖子数的变化
}
sentiment_chart_price = 价格涨跌

## Which classifier is in use, and why

sentiment_by_list = 仅按词表判定。
sentiment_by_list_few = 仅按词表判定：看涨、看跌各需 {$fewest} 条标注才能学习，现共有 {$labels} 条。
sentiment_by_list_unbeaten = 按词表判定，{$labels} 条标注尚未明显胜过它：词表答对 {$list}，用标注训练的模型答对 {$model}。
sentiment_by_gaps = 按词表判定，词表看不出倾向时改用 {$labels} 条标注训练的模型：交叉验证答对 {$model}，仅用词表为 {$list}。
sentiment_by_doubts = 按词表判定，词表没把握时改用 {$labels} 条标注训练的模型：交叉验证答对 {$model}，仅用词表为 {$list}。
sentiment_by_model = 按 {$labels} 条标注训练的模型判定：交叉验证答对 {$model}，词表为 {$list}。
sentiment_classifiers_title = 分类器
sentiment_scored = 用 {$trained} 条标注训练，在另外 {$tested} 条看涨或看跌的帖子上评分。
sentiment_scored_list = 在 {$tested} 条看涨或看跌的帖子上评分。其他模型需要看涨、看跌各十条标注。

## Posts

sentiment_posts_title = 阅读{$posts}
sentiment_posts_order = {$viewed ->
    [yes] 阅读多的在前
   *[no] 最新的在前
}
sentiment_posts_cut = {$viewed ->
    [yes] 阅读最多的 {$count} 条
   *[no] 最新的 {$count} 条
}
sentiment_labelled = {$by_person ->
    [yes] 本站标为{$lean}。
   *[no] 文件中标为{$lean}。
}
sentiment_reads_as = {$explained ->
    [yes] 判为{$lean}：
   *[no] 判为{$lean}：没有表明倾向的词。
}
sentiment_labelling_title = 标注{$posts}
sentiment_labelled_now = 本次已标 {$count} 条
sentiment_labelling_question = 它预示价格上涨还是下跌？对作物不利的消息算看涨。
sentiment_retrains = 边标注边重新检验。
sentiment_none_waiting = 没有待标注的帖子。

## Posts set aside

sentiment_set_aside = 已搁置 {$count} 条广告。
sentiment_set_aside_command = 已搁置 {$count} 条广告：见 `cropdesk sentiment posts --set-aside`。
sentiment_set_aside_title = 被当作广告搁置的帖子
sentiment_set_aside_about = {$any ->
    [yes] 这些帖子不计入指数。属于行情消息的可以恢复。
   *[no] 没有被搁置的帖子。
}
sentiment_restore_advice = 可用 `cropdesk sentiment restore POST` 按帖号恢复。
sentiment_restored = 已恢复 {$count} 条帖子

## The word list

sentiment_words_title = 新词
sentiment_words_about = 这些词在你的帖子里常与词表中的词一同出现。请标出有明确倾向的。
sentiment_words_foot = 得分：与该方词语的平均相似度。差距：领先另一方多少。多数并无用处。
sentiment_words_none = 暂时没有：需要几百条帖子。
sentiment_ask_word = 词和它的倾向，如 霜冻=看涨：
sentiment_word_saved = “{$word}”已设为{$lean}
sentiment_words_changed = 已更改 {$count} 个词
sentiment_proposals_advice = 多数并无用处。有用的可用 `cropdesk sentiment lexicon --add 词=看涨` 加入。
