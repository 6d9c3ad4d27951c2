import RowKit

struct CustomerPresenter: Presenter {
    let customer: Customer
    var title: String { customer.name }

    var cells: [Cell] {
        Cell.keyValue("Town", customer.town)
        Cell.link("Website", customer.website)
        Cell.toggle("Trade account", customer.isTrade)
        for order in customer.orders {
            Cell.subtitle("Order \(order.number)", price(order.total))?.leading {
                OrderPresenter(order: order)
            }
        }
    }
}

struct OrderPresenter: Presenter {
    let order: Order
    var title: String { "Order \(order.number)" }

    var cells: [Cell] {
        Cell.date("Placed", order.placed)
        Cell.keyValue("Total", price(order.total))
        for product in order.products {
            Cell.subtitle(product.name, price(product.pence))?.leading {
                ProductPresenter(product: product)
            }
        }
    }
}

struct ProductPresenter: Presenter {
    let product: Product
    var title: String { product.name }

    var cells: [Cell] {
        Cell.keyValue("Price", price(product.pence))
        Cell.colour("Colour", product.colour)
        Cell(title: "In stock", value: StockLevel(count: product.stock))
        Cell.text("Remark", product.remark)
    }
}
