## Figures and names

bulletin_decimal_mark = ,
bulletin_thousands_mark = {"\u00A0"}
bulletin_percent_sign = {"\u00A0"}%
bulletin_per = {$currency} por {$pack}
bulletin_priced = {$price} {$unit}
bulletin_with_remark = {$text} ({$remark})
bulletin_retail = al por menor
bulletin_wholesale = al por mayor
bulletin_at_level = {$product} {$level}
bulletin_in_place = {$product} en {$place}
bulletin_and_more = {$names} y {$count} más
bulletin_parted = {$first}; {$next}
bulletin_week_mean = promedio de la semana
bulletin_estimated = { $single ->
    [yes] estimado; cotizado a {$low}
   *[no] estimado; cotizado de {$low} a {$high}
}
bulletin_unconfirmed = sin confirmar
bulletin_later_unconfirmed = hay una cotización posterior sin confirmar
bulletin_simulated_remark = simulado
phase_normal = Normal
phase_stress = Tensión
phase_alert = Alerta
phase_crisis = Crisis
phase_moderately_high = Moderadamente alto
phase_abnormally_high = Anormalmente alto

## Periods and changes

bulletin_title = Boletín de precios
bulletin_title_and_period = {$title}, {$period}
bulletin_week = del {$first} al {$last}
bulletin_week_of = semana del {$first}
bulletin_month_so_far = {$month} (hasta el {$last})
bulletin_one_period = { $every ->
    [day] un día
    [week] una semana
   *[month] un mes
}
bulletin_in_span = en {$span}
bulletin_signed_change_in = {$change} en {$span}
bulletin_change_on = { $way ->
    [up] {$size} más que
    [down] {$size} menos que
   *[level] igual que
} { $span ->
    [day] el día anterior
    [week] la semana anterior
    [month] el mes anterior
   *[year] un año antes
}
bulletin_change_in = { $way ->
    [up] {$size} más que {$span} antes
    [down] {$size} menos que {$span} antes
   *[level] igual que {$span} antes
}
bulletin_against_average = { $way ->
    [up] {$size} por encima del promedio de cinco años
    [down] {$size} por debajo del promedio de cinco años
   *[level] igual al promedio de cinco años
}
bulletin_against_short_average = { $way ->
    [up] {$size} por encima del promedio de {$years} de los últimos cinco años
    [down] {$size} por debajo del promedio de {$years} de los últimos cinco años
   *[level] igual al promedio de {$years} de los últimos cinco años
}
bulletin_of_years = de {$years} años

## Sentences

bulletin_simulated = SIMULADO: estos precios no son reales.
bulletin_summary = En promedio, los {$count} productos principales cuestan {$changes}.
bulletin_month_mean = Promedio del mes: {$changes}.
bulletin_after_inflation = Descontada la inflación: {$changes}.
bulletin_price = {$name}: {$price}.
bulletin_price_and_changes = {$name}: {$price}, {$changes}.
bulletin_place_and_price = {$place} {$price}
bulletin_across_markets = { $count ->
    [one] {$price}, en un solo mercado
   *[other] {$price} en el conjunto de {$count} mercados
}
bulletin_moved = { $up ->
    [yes] {$name}: el precio subió un {$size} en {$span}, hasta {$price}
   *[no] {$name}: el precio bajó un {$size} en {$span}, hasta {$price}
}{ $across ->
    [0] .
   *[other] {" "}en el conjunto de {$across} mercados.
}
bulletin_widespread = { $up ->
    [yes] Subió un 10 % o más en {$count} mercados.
   *[no] Bajó un 10 % o más en {$count} mercados.
}
bulletin_limit = { $floor ->
    [yes] {$name}: {$price}, por debajo del mínimo fijado de {$limit}.
   *[no] {$name}: {$price}, por encima del máximo fijado de {$limit}.
}
bulletin_unquoted = {$name}: sin precio desde {$last}, aunque el mercado sigue operando.
bulletin_phases_of_markets = { $crisis ->
    [0] En ninguno de los {$scored} mercados evaluables hay un alimento con precio en nivel de crisis (ALPS)
   *[other] En {$crisis} de los {$scored} mercados evaluables hay al menos un alimento con precio en nivel de crisis (ALPS)
}{ $alert ->
    [0] .
   *[other] ; en {$alert}, el peor nivel es el de alerta.
}
bulletin_phases_of_prices = De los precios de alimentos evaluables ({$scored}), hay {$crisis} en nivel de crisis (ALPS) y {$alert} en nivel de alerta.
bulletin_phases_real = Descontada la inflación, hay {$crisis} en nivel de crisis y {$alert} en nivel de alerta.
bulletin_phases_real_markets = Descontada la inflación, mercados con un precio en nivel de crisis: {$crisis}; en alerta como máximo: {$alert}.
bulletin_unscored_markets = Los otros {$count} tienen un historial demasiado corto.
bulletin_markets_in_crisis = { $real ->
    [yes] Mercados con más precios en nivel de crisis, descontada la inflación: {$names}.
   *[no] Mercados con más precios en nivel de crisis: {$names}.
}
bulletin_in_phase = { $real ->
    [yes] {$phase}, descontada la inflación: {$names}.
   *[no] {$phase}: {$names}.
}
bulletin_no_alps = Ningún mercado tiene un historial suficiente para evaluar los niveles de alerta y crisis (ALPS): hacen falta tres años con precio en el 70 % de los meses.
bulletin_unusual_intro = Estos precios son los que más se apartan de los demás mercados, algo que la inflación no explica:
bulletin_unusual = {$name}: {$price}, {$now} frente al conjunto de los mercados, cuando lo habitual es {$usual}.
bulletin_cpi = La inflación se mide con «{$cpi}», que llega hasta {$month}. A los meses posteriores se les aplica su tasa media del año anterior.
bulletin_in_real_terms = Todos los precios son reales: a precios de {$month}, según «{$cpi}».
bulletin_thin = Mercados que informaron en este período: solo {$reporting} de {$markets}.
bulletin_thin_regions = Todos están en {$regions}.
bulletin_no_skill = Para {$names}, no está demostrado que los pronósticos anteriores mejoren el último precio.
bulletin_outlook = {$name}: unos {$price} en {$month}, con un 80 % de probabilidad de quedar entre {$low} y {$high}.
bulletin_covers = { $prices ->
    [one] Abarca un precio.
   *[other] Abarca {$prices} precios.
}
bulletin_covers_market = { $prices ->
    [one] Abarca un precio de {$market}.
   *[other] Abarca {$prices} precios de {$market}.
}
bulletin_covers_markets = Abarca { $prices ->
    [one] un precio
   *[other] {$prices} precios
} de {$markets} mercados, de los cuales { $reporting ->
    [one] uno informó
   *[other] {$reporting} informaron
} { $every ->
    [day] ese día.
    [week] esa semana.
   *[month] ese mes.
}
bulletin_current = { $older ->
    [0] Todos los precios son
   *[other] { $current ->
        [one] Un precio es
       *[other] {$current} precios son
    }
} de { $every ->
    [day] ese día
    [week] esa semana
   *[month] ese mes
}{ $older ->
    [0] .
    [one] ; uno es anterior y lleva su fecha.
   *[other] ; {$older} son anteriores y llevan su fecha.
}
bulletin_left_out = Excluidos por falta de un precio reciente: {$count}.
bulletin_doubts = Cotizaciones más recientes retenidas hasta su confirmación: {$count}.
bulletin_silent_regions = Sin precios recientes de {$regions}.
bulletin_late = Con retraso: {$markets}.

## Headings and keys

bulletin_heading_headlines = Lo más destacado
bulletin_heading_comment = Comentario del analista
bulletin_heading_main = Productos principales
bulletin_heading_regions = Por región
bulletin_heading_phases = Precios inusuales
bulletin_heading_baskets = Canastas
bulletin_heading_outlook = Perspectivas
bulletin_heading_coverage = Cobertura
bulletin_heading_annex = Anexo: todos los precios
bulletin_changes_key = { $every ->
    [day] La variación semanal compara los últimos 7 días con los 7 anteriores. Las demás comparan la media de lo que va del mes con la del mes anterior, la de un año antes y la del mismo mes en cinco años.
    [week] Los precios son medias de la semana. Más allá de la semana, se compara la media de lo que va del mes con la del mes anterior, la de un año antes y la del mismo mes en cinco años.
   *[month] Los precios son medias del mes. El promedio de cinco años es el del mismo mes en cada uno de los cinco años anteriores.
}
bulletin_combined_key = El precio de varios mercados tiene en cuenta los que no informaron y las variedades no cotizadas, por lo que puede quedar fuera de los precios recibidos.
bulletin_brief_key = La variación junto a un precio es respecto { $every ->
    [day] al día anterior
    [week] a la semana anterior
   *[month] al mes anterior
}, salvo que se indique otro lapso. Los precios más antiguos llevan su fecha.
bulletin_alps_key = ALPS, la alerta de alzas de precios del Programa Mundial de Alimentos, mide cuánto supera el precio del mes su propia tendencia y estacionalidad: Alerta desde una desviación estándar, Crisis desde dos. Requiere tres años de precios y no mide la seguridad alimentaria.
bulletin_alps_nominal = Estos precios no descuentan la inflación, que eleva los niveles cuando se acelera.
bulletin_outlook_key = Cada pronóstico es de la media del mes. El precio debería quedar dentro del intervalo indicado 8 de cada 10 veces.
bulletin_outlook_caution = Los pronósticos se basan en datos pasados y no conocen las cosechas, el tiempo ni las políticas por venir.
bulletin_band = {$low} a {$high}
bulletin_legend_range = rango {$first}–{$last}
bulletin_legend_mean = promedio
bulletin_legend_outlook = pronóstico
bulletin_column_product = Producto
bulletin_column_market = Mercado
bulletin_column_region = Región
bulletin_column_price = Precio
bulletin_column_now = Actual
bulletin_column_on = { $span ->
    [day] Var. diaria
    [week] Var. semanal
    [month] Var. mensual
   *[year] Var. anual
}
bulletin_column_average = Frente a 5 años
bulletin_column_real = sin inflación
bulletin_column_markets = Mercados
bulletin_column_scored = Mercados evaluados
bulletin_column_alps = ALPS

## Text messages

bulletin_sms = { $simulated ->
    [yes] SIMULADO {$name}
   *[no] {$name}
} {$date}: {$price}
bulletin_sms_range = rango {$low}-{$high}
bulletin_sms_mean_change = { $span ->
    [month] promedio del mes
   *[year] promedio interanual
} {$change}
bulletin_sms_change = { $span ->
    [day] día
    [week] semana
    [month] mes
   *[year] año
} {$change}

## The workbook

bulletin_sheet_prices = Precios
bulletin_sheet_country = Todos los mercados
bulletin_sheet_regions = Regiones
bulletin_sheet_outlook = Perspectivas
bulletin_sheet_seasons = Estacionalidad
bulletin_sheet_headlines = Destacados
bulletin_sheet_about = Notas
bulletin_field_day = var. anterior %
bulletin_field_week = var. semanal %
bulletin_field_month = var. mensual %
bulletin_field_year = var. anual %
bulletin_field_five_years = frente a 5 años %
bulletin_field_alps = nivel ALPS
bulletin_field_ifpa = nivel IFPA
bulletin_field_remark = observación
bulletin_field_previous = fecha anterior
bulletin_field_real_year = var. anual real %
bulletin_field_real_five_years = frente a 5 años, real %
bulletin_field_real_alps = nivel ALPS real
bulletin_field_family = familia
bulletin_field_pack = presentación
bulletin_field_markets = mercados
bulletin_field_what = noticia
bulletin_field_alert = alerta
bulletin_field_low80 = mínimo 80 %
bulletin_field_high80 = máximo 80 %
bulletin_field_last_year = año anterior
bulletin_field_five_year_low = mínimo de 5 años
bulletin_field_five_year_mean = promedio de 5 años
bulletin_field_five_year_high = máximo de 5 años
column_series = serie
column_product = producto
column_variety = variedad
column_market = mercado
column_region = región
column_level = nivel comercial
column_unit = unidad
column_currency = moneda
column_date = fecha
column_period = período
column_price = precio
column_low = mínimo
column_high = máximo
column_forecast = pronóstico
column_about = notas
