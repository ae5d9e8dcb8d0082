## Figures and names

bulletin_decimal_mark = ,
bulletin_thousands_mark = {"\u00A0"}
bulletin_percent_sign = {"\u00A0"}%
bulletin_per = {$currency} par {$pack}
bulletin_priced = {$price} {$unit}
bulletin_with_remark = {$text} ({$remark})
bulletin_retail = au détail
bulletin_wholesale = en gros
bulletin_at_level = {$product} {$level}
bulletin_in_place = {$product} à {$place}
bulletin_and_more = {$names} et {$count} autres
bulletin_parted = {$first} ; {$next}
bulletin_week_mean = moyenne de la semaine
bulletin_estimated = { $single ->
    [yes] estimation ; relevé à {$low}
   *[no] estimation ; relevés de {$low} à {$high}
}
bulletin_unconfirmed = non confirmé
bulletin_later_unconfirmed = un relevé plus récent reste à confirmer
bulletin_simulated_remark = simulé
phase_normal = Normal
phase_stress = Tension
phase_alert = Alerte
phase_crisis = Crise
phase_moderately_high = Modérément élevé
phase_abnormally_high = Anormalement élevé

## Periods and changes

bulletin_title = Bulletin des prix
bulletin_title_and_period = {$title}, {$period}
bulletin_week = du {$first} au {$last}
bulletin_week_of = semaine du {$first}
bulletin_month_so_far = {$month} (jusqu'au {$last})
bulletin_one_period = { $every ->
    [day] un jour
    [week] une semaine
   *[month] un mois
}
bulletin_in_span = en {$span}
bulletin_signed_change_in = {$change} en {$span}
bulletin_change_on = { $way ->
    [up] en hausse de {$size}
    [down] en baisse de {$size}
   *[level] sans changement
} sur { $span ->
    [day] un jour
    [week] une semaine
    [month] un mois
   *[year] un an
}
bulletin_change_in = { $way ->
    [up] en hausse de {$size} en {$span}
    [down] en baisse de {$size} en {$span}
   *[level] sans changement sur {$span}
}
bulletin_against_average = { $way ->
    [up] {$size} au-dessus de la moyenne quinquennale
    [down] {$size} au-dessous de la moyenne quinquennale
   *[level] au niveau de la moyenne quinquennale
}
bulletin_against_short_average = { $way ->
    [up] {$size} au-dessus de la moyenne de {$years} des cinq dernières années
    [down] {$size} au-dessous de la moyenne de {$years} des cinq dernières années
   *[level] au niveau de la moyenne de {$years} des cinq dernières années
}
bulletin_of_years = sur {$years} ans

## Sentences

bulletin_simulated = SIMULATION : ces prix ne sont pas réels.
bulletin_summary = En moyenne, les prix des {$count} principaux produits sont {$changes}.
bulletin_month_mean = Moyenne du mois : {$changes}.
bulletin_after_inflation = Hors inflation : {$changes}.
bulletin_price = {$name} : {$price}.
bulletin_price_and_changes = {$name} : {$price}, {$changes}.
bulletin_place_and_price = {$place} {$price}
bulletin_across_markets = { $count ->
    [one] {$price}, sur un seul marché
   *[other] {$price} sur l'ensemble de {$count} marchés
}
bulletin_moved = { $up ->
    [yes] {$name} : le prix a augmenté de {$size} en {$span}, à {$price}
   *[no] {$name} : le prix a baissé de {$size} en {$span}, à {$price}
}{ $across ->
    [0] .
   *[other] {" "}sur l'ensemble de {$across} marchés.
}
bulletin_widespread = { $up ->
    [yes] La hausse atteint 10 % ou plus sur {$count} marchés.
   *[no] La baisse atteint 10 % ou plus sur {$count} marchés.
}
bulletin_limit = { $floor ->
    [yes] {$name} : {$price}, sous le plancher de {$limit}.
   *[no] {$name} : {$price}, au-dessus du plafond de {$limit}.
}
bulletin_unquoted = {$name} : aucun prix relevé alors que le marché fonctionne (dernier relevé : {$last}).
bulletin_phases_of_markets = { $crisis ->
    [0] Sur aucun des {$scored} marchés évaluables un prix alimentaire n'est au niveau de crise (ALPS)
   *[other] Sur {$crisis} des {$scored} marchés évaluables, au moins un prix alimentaire est au niveau de crise (ALPS)
}{ $alert ->
    [0] .
   *[other] {"\u00A0"}; sur {$alert}, le pire niveau est celui de l'alerte.
}
bulletin_phases_of_prices = Parmi les prix alimentaires évaluables ({$scored}), on en compte {$crisis} au niveau de crise (ALPS) et {$alert} au niveau d'alerte.
bulletin_phases_real = Hors inflation, on en compte {$crisis} au niveau de crise et {$alert} au niveau d'alerte.
bulletin_phases_real_markets = Hors inflation, marchés ayant un prix au niveau de crise : {$crisis} ; au pire en alerte : {$alert}.
bulletin_unscored_markets = Les {$count} autres ont un historique trop court.
bulletin_markets_in_crisis = { $real ->
    [yes] Marchés ayant le plus de prix au niveau de crise, hors inflation : {$names}.
   *[no] Marchés ayant le plus de prix au niveau de crise : {$names}.
}
bulletin_in_phase = { $real ->
    [yes] {$phase}, hors inflation : {$names}.
   *[no] {$phase} : {$names}.
}
bulletin_no_alps = Aucun marché n'a un historique assez complet pour évaluer les niveaux d'alerte et de crise (ALPS) : il faut trois ans de données, avec un prix pour 70 % des mois.
bulletin_unusual_intro = Ces prix s'écartent le plus de ceux des autres marchés, ce que l'inflation n'explique pas :
bulletin_unusual = {$name} : {$price}, {$now} par rapport à l'ensemble des marchés, contre {$usual} d'ordinaire.
bulletin_cpi = L'inflation est mesurée par « {$cpi} », disponible jusqu'en {$month}. Les mois suivants reprennent son taux moyen de l'année écoulée.
bulletin_in_real_terms = Tous les prix sont en termes réels : aux prix du mois de référence ({$month}), d'après « {$cpi} ».
bulletin_thin = Marchés ayant transmis des prix sur la période : seulement {$reporting} sur {$markets}.
bulletin_thin_regions = Régions concernées : {$regions}.
bulletin_no_skill = Pour {$names}, il n'est pas établi que les prévisions passées aient fait mieux que le dernier prix.
bulletin_outlook = {$name} : environ {$price} en {$month}, avec 80 % de chances de se situer entre {$low} et {$high}.
bulletin_covers = Couvre {$prices} prix.
bulletin_covers_market = Couvre {$prices} prix (marché : {$market}).
bulletin_covers_markets = Couvre {$prices} prix de {$markets} marchés, dont { $reporting ->
    [one] {$reporting} a transmis des prix
   *[other] {$reporting} ont transmis des prix
} { $every ->
    [day] ce jour-là.
    [week] cette semaine-là.
   *[month] ce mois-là.
}
bulletin_current = { $older ->
    [0] Tous les prix datent
   *[other] { $current ->
        [one] {$current} prix date
       *[other] {$current} prix datent
    }
} de { $every ->
    [day] ce jour
    [week] cette semaine
   *[month] ce mois
}{ $older ->
    [0] .
    [one] {"\u00A0"}; un autre est plus ancien et porte sa date.
   *[other] {"\u00A0"}; {$older} sont plus anciens et portent leur date.
}
bulletin_left_out = Écartés faute de prix récent : {$count}.
bulletin_doubts = Relevés plus récents retenus jusqu'à confirmation : {$count}.
bulletin_silent_regions = Aucun prix récent pour : {$regions}.
bulletin_late = En retard : {$markets}.

## Headings and keys

bulletin_heading_headlines = Faits saillants
bulletin_heading_comment = Commentaire de l'analyste
bulletin_heading_main = Principaux produits
bulletin_heading_regions = Par région
bulletin_heading_phases = Prix inhabituels
bulletin_heading_baskets = Paniers
bulletin_heading_outlook = Perspectives
bulletin_heading_coverage = Couverture
bulletin_heading_annex = Annexe : tous les prix
bulletin_changes_key = { $every ->
    [day] La variation sur une semaine compare les 7 derniers jours aux 7 précédents. Les autres comparent la moyenne du mois en cours à celle du mois précédent, à celle d'un an plus tôt et à celle du même mois sur cinq ans.
    [week] Les prix sont des moyennes hebdomadaires. Au-delà de la semaine, la moyenne du mois en cours est comparée à celle du mois précédent, à celle d'un an plus tôt et à celle du même mois sur cinq ans.
   *[month] Les prix sont des moyennes mensuelles. La moyenne quinquennale est celle du même mois de chacune des cinq années précédentes.
}
bulletin_combined_key = Le prix de plusieurs marchés tient compte de ceux qui n'ont pas transmis et des variétés non cotées : il peut donc se situer hors des prix reçus.
bulletin_brief_key = La variation à côté d'un prix se rapporte { $every ->
    [day] à la veille
    [week] à la semaine précédente
   *[month] au mois précédent
}, sauf autre durée indiquée. Un prix plus ancien porte sa date.
bulletin_alps_key = ALPS, l'alerte aux flambées de prix du Programme alimentaire mondial, mesure de combien le prix du mois dépasse sa propre tendance et sa saisonnalité : Alerte à partir d'un écart type, Crise à partir de deux. Il exige trois ans de prix et ne mesure pas la sécurité alimentaire.
bulletin_alps_nominal = Ces prix ne sont pas corrigés de l'inflation, qui relève les niveaux lorsqu'elle s'accélère.
bulletin_outlook_key = Chaque prévision porte sur la moyenne du mois. Le prix devrait se situer dans la fourchette indiquée 8 fois sur 10.
bulletin_outlook_caution = Les prévisions reposent sur des données passées et ignorent les récoltes, la météo et les politiques à venir.
bulletin_band = {$low} à {$high}
bulletin_legend_range = plage {$first}–{$last}
bulletin_legend_mean = moyenne
bulletin_legend_outlook = prévision
bulletin_column_product = Produit
bulletin_column_market = Marché
bulletin_column_region = Région
bulletin_column_price = Prix
bulletin_column_now = Actuel
bulletin_column_on = { $span ->
    [day] Sur un jour
    [week] Sur une semaine
    [month] Sur un mois
   *[year] Sur un an
}
bulletin_column_average = Sur la moyenne de 5 ans
bulletin_column_real = hors inflation
bulletin_column_markets = Marchés
bulletin_column_scored = Marchés évalués
bulletin_column_alps = ALPS

## Text messages

bulletin_sms = { $simulated ->
    [yes] SIMULATION {$name}
   *[no] {$name}
} {$date} : {$price}
bulletin_sms_range = de {$low} à {$high}
bulletin_sms_mean_change = { $span ->
    [month] moyenne du mois
   *[year] moyenne sur un an
} {$change}
bulletin_sms_change = { $span ->
    [day] jour
    [week] semaine
    [month] mois
   *[year] an
} {$change}

## The workbook

bulletin_sheet_prices = Prix
bulletin_sheet_country = Tous les marchés
bulletin_sheet_regions = Régions
bulletin_sheet_outlook = Perspectives
bulletin_sheet_seasons = Saisons
bulletin_sheet_headlines = Faits saillants
bulletin_sheet_about = Notes
bulletin_field_day = sur le relevé précédent %
bulletin_field_week = sur une semaine %
bulletin_field_month = sur un mois %
bulletin_field_year = sur un an %
bulletin_field_five_years = sur 5 ans %
bulletin_field_alps = niveau ALPS
bulletin_field_ifpa = niveau IFPA
bulletin_field_remark = remarque
bulletin_field_previous = date précédente
bulletin_field_real_year = sur un an, réel %
bulletin_field_real_five_years = sur 5 ans, réel %
bulletin_field_real_alps = niveau ALPS réel
bulletin_field_family = famille
bulletin_field_pack = conditionnement
bulletin_field_markets = marchés
bulletin_field_what = fait
bulletin_field_alert = alerte
bulletin_field_low80 = borne basse 80 %
bulletin_field_high80 = borne haute 80 %
bulletin_field_last_year = année précédente
bulletin_field_five_year_low = minimum sur 5 ans
bulletin_field_five_year_mean = moyenne sur 5 ans
bulletin_field_five_year_high = maximum sur 5 ans
column_series = série
column_product = produit
column_variety = variété
column_market = marché
column_region = région
column_level = stade
column_unit = unité
column_currency = monnaie
column_date = date
column_period = période
column_price = prix
column_low = minimum
column_high = maximum
column_forecast = prévision
column_about = notes
