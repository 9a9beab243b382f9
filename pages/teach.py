from pages.shared import frame

frame.page(lambda: None)
