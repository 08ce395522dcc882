#include "support/suite.h"

#include <QApplication>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QCoreApplication::setAttribute(Qt::AA_Use96Dpi); // As Qt Test's own main does.
    return graze::testing::runSuite(argc, argv);
}
