import RowKit
import RowKitGtk

/// Goes from a customer to an order to a product, each in the same kind of detail controller.
final class ShopCoordinator: Coordinator, TableControllerDelegate {
    init() {
        let customers = TableController(
            title: "Customers",
            table: TableView(source: ListDataSource(Customer.all), rows: .summaries))
        customers.table.activatesOnSingleClick = true
        customers.clearsSelectionOnReturn = true
        super.init(root: customers)
        customers.delegate = self
    }

    func tableController(_ controller: TableController<Customer>, didActivate customer: Customer) {
        push(CustomerPresenter(customer: customer))
    }

    override func makeDetail(for presenter: any Presenter) -> DetailController {
        let detail = super.makeDetail(for: presenter)
        detail.renderers.register(StockLevel.self, renderer: StockLevelRenderer.init)
        return detail
    }
}
