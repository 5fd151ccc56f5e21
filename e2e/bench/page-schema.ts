// A made-up warehouse of thirty tables for the page's rows to talk about.

export interface Table {
  name: string;
  /** The table that it has a key to. */
  parent: string;
  measures: string[];
  date: string;
  /** A text column and the values that it holds. */
  kind: string;
  kinds: string[];
}

const LINES = `
orders customers total,discount,tax placed_at status paid,open,cancelled,returned
order_lines orders quantity,unit_price added_at line_type product,bundle,gift
customers regions credit_limit,lifetime_value joined_at segment retail,wholesale,online
regions countries population,sales_target opened_at zone north,south,east,west
countries currencies vat_rate,duty_rate entered_at market core,growth,trial
currencies countries exchange_rate,spread quoted_at standing major,minor,pegged
products suppliers list_price,unit_cost,weight launched_at category tools,garden,kitchen,toys
suppliers countries lead_days,rating approved_at tier preferred,standard,probation
invoices orders amount,amount_due issued_at state draft,sent,settled,overdue
payments invoices amount,fee received_at method card,transfer,cash,voucher
refunds payments amount,handling_fee refunded_at reason damaged,late,unwanted
shipments warehouses freight_cost,parcels shipped_at carrier road,rail,air,courier
warehouses regions capacity,rent leased_at layout bulk,cold,bonded
stock_moves products units,book_value moved_at direction inbound,outbound,scrapped
subscriptions plans monthly_fee,seats started_at status trial,active,paused,churned
plans currencies base_price,included_seats published_at billing monthly,annual
tickets agents minutes_open,replies raised_at priority low,normal,high,urgent
agents teams hourly_rate,caseload hired_at shift early,late,night
teams regions budget,headcount formed_at function support,sales,finance
campaigns teams spend,impressions launched_at channel email,search,social,print
leads campaigns score,deal_size captured_at stage new,qualified,won,lost
sessions customers page_views,seconds began_at device desktop,mobile,tablet
reviews products stars,helpful_votes posted_at visibility public,hidden,flagged
coupons campaigns face_value,redemptions expires_at scope basket,item,shipping
stores regions floor_area,footfall opened_at format flagship,outlet,kiosk
employees stores salary,overtime_hours started_at contract permanent,seasonal,agency
expenses employees claimed,approved_amount filed_at purpose travel,meals,equipment
purchases suppliers order_value,pallets ordered_at progress requested,confirmed,received
contracts customers annual_value,term_months signed_at renewal automatic,manual,none
repairs products labour_cost,parts_cost booked_at cover warranty,goodwill,charged`;

export const TABLES: Table[] = LINES.trim()
  .split('\n')
  .map((line) => {
    const [name, parent, measures, date, kind, kinds] = line.split(' ') as [
      string,
      string,
      string,
      string,
      string,
      string,
    ];
    return { name, parent, measures: measures.split(','), date, kind, kinds: kinds.split(',') };
  });
