include("${CMAKE_CURRENT_LIST_DIR}/retick-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/retick-functions.cmake")
