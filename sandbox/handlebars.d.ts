// The package's main file is for Node; this one is the same compiler for a browser.
declare module "handlebars/dist/cjs/handlebars.js" {
  import Handlebars from "handlebars";
  export default Handlebars;
}
