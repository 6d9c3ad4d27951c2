import RowKit
import RowKitGtk

/// The same table over two sources. The selection and the scroll position follow the products.
final class ProductsController: TableController<Product> {
    private var isSectioned = false

    init() {
        super.init(
            title: "Products",
            table: TableView(source: ListDataSource(Product.all), rows: .summaries))
        table.selectionMode = .multiple
        toolbar.add(Button("List or Sections") { [weak self] in self?.switchSource() })
    }

    private func switchSource() {
        isSectioned.toggle()
        table.dataSource =
            isSectioned
            ? SectionedDataSource(Product.all) { $0.category } : ListDataSource(Product.all)
    }
}
