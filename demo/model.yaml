# What the AI is told about the data. It is a little behind the business, as such files are.
tables:
  customers:
    key: [id]
    values:
      kind: [cafe, office, grocer]
      town: [Saltby, Northwick, Eastmere]
  coffees:
    key: [id]
    values:
      roast: [light, medium, dark]
  orders:
    key: [id]
    default_filters: ["status <> 'cancelled'"]
    values:
      status: [roasting, delivered, cancelled]
      channel: [web, standing, phone]
  order_lines:
    key: [id]
  complaints:
    key: [id]
relationships:
  - { from: orders.customer_id, to: customers.id }
  - { from: order_lines.order_id, to: orders.id }
  - { from: order_lines.coffee_id, to: coffees.id }
metrics:
  revenue:
    sql: SUM(orders.total)
    synonyms: [sales]
  average order value:
    sql: AVG(orders.total)
  kilos sold:
    sql: SUM(order_lines.kilos)
  active customers:
    sql: COUNT(DISTINCT orders.customer_id)
