list_next = {$first}, {$next}
list_last = {$first} y {$last}
sentence_next = {$first} {$next}

calendar_month_short = { $month ->
    [1] ene
    [2] feb
    [3] mar
    [4] abr
    [5] may
    [6] jun
    [7] jul
    [8] ago
    [9] sep
    [10] oct
    [11] nov
   *[12] dic
}
calendar_month_name = { $month ->
    [1] enero
    [2] febrero
    [3] marzo
    [4] abril
    [5] mayo
    [6] junio
    [7] julio
    [8] agosto
    [9] septiembre
    [10] octubre
    [11] noviembre
   *[12] diciembre
}
calendar_weekday = { $weekday ->
    [1] lun
    [2] mar
    [3] mié
    [4] jue
    [5] vie
    [6] sáb
   *[7] dom
}
calendar_date = {$day} {$month} {$year}
calendar_long_date = {$day} de {$month} de {$year}
calendar_day_and_month = {$day} {$month}
calendar_month = {$month} {$year}
calendar_long_month = {$month} de {$year}
calendar_span = { $every ->
    [day] { $count ->
        [one] {$count} día
       *[other] {$count} días
    }
    [week] { $count ->
        [one] {$count} semana
       *[other] {$count} semanas
    }
   *[month] { $count ->
        [one] {$count} mes
       *[other] {$count} meses
    }
}
calendar_frequency = { $every ->
    [day] diario
    [week] semanal
   *[month] mensual
}
