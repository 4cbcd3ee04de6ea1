# Ways to read what a figure shows, which work with ggplot2 3.4 and 4.

# Returns the data of a figure's `nth` layer of one geom, such as "GeomPoint". The panel of each row
# is a number.
shown_by <- function(figure, geom, nth = 1) {
  geoms <- vapply(figure$layers, function(layer) class(layer$geom)[1], character(1))
  shown <- ggplot2::layer_data(figure, which(geoms == geom)[[nth]])
  shown$PANEL <- as.integer(shown$PANEL)
  shown
}

# Returns the title of each panel, in order, where the panels are the levels of `variable`.
panel_titles <- function(figure, variable = "panel") {
  as.character(ggplot2::ggplot_build(figure)$layout$layout[[variable]])
}

# Returns the labels along the axis "x" or "y" of one panel, from the left or from the bottom.
axis_labels <- function(figure, axis, panel = 1) {
  scales <- ggplot2::ggplot_build(figure)$layout$panel_params[[panel]]
  as.character(unlist(scales[[axis]]$get_labels()))
}

# Checks that a layer has these points, in this order.
expect_points <- function(shown, x, y) {
  testthat::expect_equal(as.numeric(shown$x), as.numeric(x))
  testthat::expect_equal(as.numeric(shown$y), as.numeric(y))
}

# Checks that a ribbon is the 95% band of a table of normal means and SDs.
expect_band <- function(ribbon, believed) {
  testthat::expect_equal(ribbon$ymin, stats::qnorm(0.025, believed$mean, believed$sd))
  testthat::expect_equal(ribbon$ymax, stats::qnorm(0.975, believed$mean, believed$sd))
}

# Returns the first saved object of a class, which is quicker than making one.
saved_example <- function(class) {
  saved <- readRDS(testthat::test_path("fixtures", "objects-2.rds"))
  Find(function(object) inherits(object, class), saved$objects)
}
