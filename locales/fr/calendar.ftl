list_next = {$first}, {$next}
list_last = {$first} et {$last}
sentence_next = {$first} {$next}

calendar_month_short = { $month ->
    [1] janv.
    [2] févr.
    [3] mars
    [4] avr.
    [5] mai
    [6] juin
    [7] juil.
    [8] août
    [9] sept.
    [10] oct.
    [11] nov.
   *[12] déc.
}
calendar_month_name = { $month ->
    [1] janvier
    [2] février
    [3] mars
    [4] avril
    [5] mai
    [6] juin
    [7] juillet
    [8] août
    [9] septembre
    [10] octobre
    [11] novembre
   *[12] décembre
}
calendar_weekday = { $weekday ->
    [1] lun.
    [2] mar.
    [3] mer.
    [4] jeu.
    [5] ven.
    [6] sam.
   *[7] dim.
}
calendar_date = {$day} {$month} {$year}
calendar_long_date = {$day} {$month} {$year}
calendar_day_and_month = {$day} {$month}
calendar_month = {$month} {$year}
calendar_long_month = {$month} {$year}
calendar_span = { $every ->
    [day] { $count ->
        [one] {$count} jour
       *[other] {$count} jours
    }
    [week] { $count ->
        [one] {$count} semaine
       *[other] {$count} semaines
    }
   *[month] { $count ->
        [one] {$count} mois
       *[other] {$count} mois
    }
}
calendar_frequency = { $every ->
    [day] quotidien
    [week] hebdomadaire
   *[month] mensuel
}
