// Prints the best training time of Weka's Id3 on an ARFF file, in seconds, once the JVM is warm.

import java.io.BufferedReader;
import java.io.FileReader;
import weka.classifiers.trees.Id3;
import weka.core.Instances;

public class Id3Timer {
    public static void main(String[] arguments) throws Exception {
        Instances examples = new Instances(new BufferedReader(new FileReader(arguments[0])));
        examples.setClassIndex(examples.numAttributes() - 1);
        long best = Long.MAX_VALUE;
        for (int run = 0; run < 4; run++) {
            long start = System.nanoTime();
            new Id3().buildClassifier(examples);
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(best / 1e9);
    }
}
