# Two made-up people, in the layout of Wu et al. (2018).
write_wu2018_file <- function(path, kernel = c(1, 0)) {
  histories <- c(
    '{"xcollect":[[4,5],[0,29,7]],"ycollect":[[50,61],[-1,100,8]]}',
    '{"xcollect":[[9,9]],"ycollect":[[20,21]],"ycollectScaled":[[6,7]]}'
  )
  people <- data.frame(id = c(8, 3), scenario = 0:1, kernel, searchHistory = histories)
  people$processDescription <- c("I clicked, \"then\"\nI\\'d stop", "")
  write.csv(people, path, row.names = FALSE)
  path
}
