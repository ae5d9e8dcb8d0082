## Why there is no result

leaders_one_market = leaders need a product that is quoted in two markets or more
leaders_too_short = { $every ->
    [month] leaders need two markets with {$moves} {$frequency} price moves each
   *[other] leaders need two markets with {$moves} {$frequency} price moves each; if quotes are sparse, try `--every month`
}

## The answer

leaders_none = { $together ->
    [yes] None of the {$markets} markets for {$subject} clearly leads another, though some move together.
   *[no] None of the {$markets} markets for {$subject} leads another, or moves with one beyond chance.
}
leaders_found = { $following ->
    [one] Of {$markets} markets for {$subject}, 1 follows a leader: {$leaders}.
   *[other] Of {$markets} markets for {$subject}, {$following} follow a leader: {$leaders}.
}
# A market's own name may hold a comma.
leaders_next = {$first}; {$next}
leaders_leads = {$market} leads {$followers}
leaders_others = { $others ->
    [one] 1 other leads the rest
   *[other] {$others} others lead the rest
}
leaders_market_follows = { $every ->
    [day] {$name} follows {$leader}. When their usual gap widens, it closes {$share} of that in a day, and half in {$half_life}; {$leader} closes {$leader_share}.
    [week] {$name} follows {$leader}. When their usual gap widens, it closes {$share} of that in a week, and half in {$half_life}; {$leader} closes {$leader_share}.
   *[month] {$name} follows {$leader}. When their usual gap widens, it closes {$share} of that in a month, and half in {$half_life}; {$leader} closes {$leader_share}.
}
leaders_rivals = { $count ->
    [one] {$rivals} fits about as well as its leader.
   *[other] {$rivals} fit about as well as its leader.
}
leaders_market_leads = { $followers ->
    [one] {$name} leads 1 market.
   *[other] {$name} leads {$followers} markets.
}
leaders_market_alone = {$name} clearly follows no market, and leads none.
leaders_moves_with = It moves most with {$other} (correlation {$correlation}).
leaders_within_a_period = { $every ->
    [day] under a day
    [week] under a week
   *[month] under a month
}
leaders_periods = { $every ->
    [day] {$count} days
    [week] {$count} weeks
   *[month] {$count} months
}

## How far to trust it

leaders_basis = From {$frequency} prices less their seasons, {$first} to {$last}.
leaders_short_record = In under three years, an earlier harvest can pass for a lead.
leaders_skipped = { $all ->
    [yes] Quoted too seldom to tell: {$markets}.
   *[no] {$count} markets are quoted too seldom to tell, such as {$markets}.
}

## Headings

leaders_title = Which market leads: {$subject}
leaders_column_leader = follows
leaders_column_share = closes
leaders_column_share_every = { $every ->
    [day] closes a day
    [week] closes a week
   *[month] closes a month
}
leaders_column_half_life = half gone in
leaders_column_p = p
leaders_column_leader_share = leader closes
leaders_column_followers = leads
leaders_column_rivals = as good
leaders_column_moves_with = moves with
leaders_column_correlation = correlation
leaders_column_moves = moves
